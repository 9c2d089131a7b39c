#include <steps/device.hpp>

#include "07_debugging/debugging.hpp"
#include "support/contract.hpp"

using namespace steps::test;
using namespace debugging;

Chapter steps::test::chapter_under_test() {
    return {.name = "07_debugging", .small_run = {"--fixed-only"}};
}

TEST_CASE("each cure passes and each sure bug fails on other data too") {
    const steps::Lab lab{steps::choose_device()};
    const Input input{lab, 7};
    for (Experiment* bug : {typo, argument_size, wrong_id, argument_type, short_read, early_read,
                            struct_layout, out_of_bounds}) {
        check_matches(bug(lab, input, Code::fixed));
        CHECK_FALSE(bug(lab, input, Code::broken).passed);
    }
    check_matches(race(lab, input, Code::fixed));
    check_matches(divergent_barrier(lab, input, Code::fixed));
}

TEST_CASE("a device that runs commands at once does not hang on the early read") {
    const Run run = run_command({"timeout", "120", program_path("07_debugging"), "--bug",
                                 "early-read", "--device", "portable computing"},
                                {.environment = {"POCL_DEVICES=basic"}});
    SKIP_UNLESS(!contains(run.err, "no device matches"), "PoCL is not among the drivers");
    check_passes(run, "not run, since this device finishes each command at once");
}

TEST_CASE("each bug is shown with its own clue") {
    const Run run = run_program("07_debugging");
    for (const char* clue :
         {"typo.cl:6:", "CL_INVALID_ARG_SIZE", "the smallest size that fails is 33",
          "item 32 reads input[0]", "index 25", "all values from there on",
          "they were never written", "index 101", "not run",
          "inspect -- build/bin/07_debugging --bug race"}) {
        check_passes(run, clue);
    }
}

TEST_CASE("a bug that goes unnoticed fails the run") {
    const KernelCopy kernels;
    kernels.replace("07_debugging/wrong_id.cl", "get_local_id", "get_global_id");
    check_fails(run_program("07_debugging", {"--bug", "wrong-id", "--kernel-dir", kernels.text()}),
                "WRONG bug found");
}

TEST_CASE("Oclgrind reports the bad write and the race and the divergent barrier by line") {
    NEEDS_OCLGRIND();
    const Words cases[] = {{"out-of-bounds", "Invalid write of size 4", "At line 7 "},
                           {"race", "Read-write data race", "At line 8 "},
                           {"divergent-barrier", "divergence detected", "At line 11 "}};
    for (const Words& words : cases) {
        const Run run = run_under_oclgrind("07_debugging", {"--bug", words[0]});
        check_passes(run);
        CHECK_MESSAGE(contains(run.err, words[1]), run.err);
        CHECK_MESSAGE(contains(run.err, words[2]), run.err);
    }
}

TEST_CASE("Oclgrind passes the whole chapter with groups of one") {
    NEEDS_OCLGRIND();
    check_passes(run_under_oclgrind("07_debugging", {}, {"--max-wgsize", "1"}));
}
