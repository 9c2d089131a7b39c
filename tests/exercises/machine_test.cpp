// Faults of the machine: each exits 3, names its cause, and costs the learner no progress.
#include "exercises/checker.hpp"
#include "support/features.hpp"

using namespace steps::test;
namespace fs = std::filesystem;

namespace {

/// Runs `command` in a workspace where a kernel exercise and a host exercise are solved. It finds
/// each one's name in $name.
void check_machine_is_blamed(const std::string& command, const std::string& cause) {
    NEEDS_INSPECTOR();
    const Learner learner;
    fs::create_directory(learner.path() / ".progress");
    for (const std::string file : {"scale_add.cl", "outer_product.cpp"}) {
        const std::string name = fs::path{file}.stem().string();
        write_file(learner.path() / file, solution(name));
        write_file(learner.path() / ".progress" / (name + ".solved"), solution(name));
        check_refuses(learner.run_script(("name=" + name + "; ").append(command)), 3, cause);
        CHECK(contains(learner.run({"list"}).out, "[x] " + name));
    }
}

}  // namespace

TEST_CASE("a device that is not there is the machine's fault") {
    check_machine_is_blamed(R"("$0" check $name --device abacus)", "no device matches");
}

TEST_CASE("a kernel cache that cannot be written is the machine's fault") {
    NEEDS_POCL();
    // A folder under a file is closed to root as well.
    check_machine_is_blamed(R"(touch file; POCL_CACHE_DIR=$PWD/file/cache "$0" check $name)",
                            "POCL_CACHE_DIR");
}

TEST_CASE("a disk with no room is the machine's fault") {
    check_machine_is_blamed(R"(ulimit -f 16; "$0" check $name)", "Make room");
}

TEST_CASE("a missing folder for temporary files is named") {
    check_machine_is_blamed(R"(TMPDIR=$PWD/missing "$0" check $name)", "Set TMPDIR to a folder");
}

TEST_CASE("output that cannot be written is a failure") {
    SKIP_UNLESS(fs::exists("/dev/full"), "this system has no /dev/full");
    for (const std::string words :
         {"list", "solution $name", "check $name", "watch $name", "--help"}) {
        check_machine_is_blamed("\"$0\" " + words + " >/dev/full", "standard output");
    }
}
