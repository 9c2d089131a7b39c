#include <steps/system.hpp>

#include "support/test.hpp"

using namespace steps::test;

namespace {

std::string slow_work() {
    return steps::to_text(build_dir() / "tests/slow_work");
}

}  // namespace

TEST_CASE("long work shows its progress on a terminal and erases it") {
    SKIP_UNLESS(run_command({"script", "-qec", "true", "/dev/null"}).exit_code == 0,
                "util-linux's script is not installed");
    // The work goes on until the line is in the file `screen`, which copies the terminal.
    const std::string until_shown =
        R"(timeout 120 sh -c "until grep -q 'Waiting... 2' screen; do sleep 0.1; done")";
    const Run run = run_command({"script", "-qefc", R"("$PROGRAM" "$WORK")", "screen"},
                                {.environment = {"PROGRAM=" + slow_work(), "WORK=" + until_shown}});
    CHECK_MESSAGE(run.exit_code == 0, run.transcript());
    CHECK(contains(run.out, "Waiting... 2 s"));
    CHECK(run.out.ends_with("  \r"));
}

TEST_CASE("long work prints nothing into a file") {
    const Run run = run_command({slow_work(), "sleep 3"});
    CHECK(run.exit_code == 0);
    CHECK(run.err.empty());
}
