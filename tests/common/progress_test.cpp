#include <steps/system.hpp>

#include "support/test.hpp"

using namespace steps::test;

TEST_CASE("long work shows its progress on a terminal and erases it") {
    const Setting in_tests{.directory = build_dir() / "tests"};
    SKIP_UNLESS(run_command({"script", "-qec", "true", "/dev/null"}).exit_code == 0,
                "util-linux's script is not installed");
    const Run run = run_command({"script", "-qec", "./slow_work", "/dev/null"}, in_tests);
    CHECK(contains(run.out, "Waiting... 2 s"));
    CHECK(run.out.ends_with("  \r"));
}

TEST_CASE("long work prints nothing into a file") {
    const Run run = run_command({steps::to_text(build_dir() / "tests/slow_work")});
    CHECK(run.exit_code == 0);
    CHECK(run.err.empty());
}
