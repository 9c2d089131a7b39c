// scripts/mutate, and a sample of its mutants.
#include "inspect/inspector.hpp"

using namespace steps::test;
namespace fs = std::filesystem;

#define NEEDS_PYTHON() SKIP_UNLESS(is_installed("python3"), "Python is not installed")

namespace {

Run mutate(const fs::path& programs, const Words& arguments) {
    return run_command(
        join({"python3", "-B", "-m", "mutate", "--programs", programs.string()}, arguments),
        {.environment = {"PYTHONPATH=" + (source_dir() / "tools").string()}});
}

/// Mutates scale_add's solution, with a checker that is the shell script `script`.
Run mutate_with_checker(const std::string& script) {
    const ScratchDir programs;
    write_file(programs.path() / "exercises", "#!/bin/sh\n" + script);
    fs::permissions(programs.path() / "exercises", fs::perms::owner_all);
    return mutate(programs.path(), {"scale_add"});
}

}  // namespace

TEST_CASE("a mutant that the check passes is named") {
    NEEDS_PYTHON();
    const Run run = mutate_with_checker("! grep -q ushort answer");
    check_fails(run, "scale_add: if (i <= count) {");
    CHECK_FALSE(contains(run.out, "ushort"));
}

TEST_CASE("a check that fails or skips everything catches nothing") {
    NEEDS_PYTHON();
    check_refuses(mutate_with_checker("exit 1"), 3, "fails before it is mutated");
    CHECK(mutate_with_checker("exit 77").exit_code == 77);
}

TEST_CASE("a seeded sample of mutants is caught") {
    NEEDS_PYTHON();
    NEEDS_INSPECTOR();
    const fs::path programs = fs::path{program_path("exercises")}.parent_path();
    const Run solutions = mutate(programs, {"--sample", "8", "exercises/"});
    check_passes(solutions);
    CHECK_FALSE(contains(solutions.out, "its code has changed"));
    check_passes(mutate(programs, {"--sample", "4", "kernels/02_", "kernels/03_", "kernels/04_"}));
}
