// The chapters under the inspector: their bugs, and the features that most devices lack.
#include "inspect/inspector.hpp"

namespace {

using namespace steps::test;

Run inspect_chapter(const std::string& name, const Words& arguments) {
    return run_program("inspect", join({"--", program_path(name)}, arguments));
}

/// The chapter's own check may pass or fail, but the inspector must name the fault.
void check_faulty(const std::string& name, const Words& arguments, const KernelCopy& kernels,
                  const std::string& fault) {
    const Run run = inspect_chapter(name, join(arguments, {"--kernel-dir", kernels.text()}));
    check_fails(run, fault);
    CHECK(contains(run.last_line(), "found a fault"));
}

TEST_CASE("chapter 7's bad write and race and divergent barrier are found by line") {
    NEEDS_INSPECTOR();
    const Run run = inspect_chapter("07_debugging", {});
    for (const char* words : {"Write out of bounds", "out_of_bounds.cl:7: ", "Data race",
                              "race.cl:8: ", "Divergent barrier", "divergent_barrier.cl:11: "}) {
        check_fails(run, words);
    }
    CHECK_MESSAGE(contains(run.out, "\nPASS: "), "The chapter's own checks must all pass.");
    check_passes(inspect_chapter("07_debugging", {"--fixed-only"}));
}

TEST_CASE("chapter 6 enqueues its children on the simulated GPU") {
    NEEDS_INSPECTOR();
    const Words arguments{"--mode", "device", "--size", "1000"};
    const Run run = inspect_chapter("06_device_enqueue", arguments);
    check_passes(run, "7 enqueued by the device");
    check_passes(run, "Kernel parent's block, at ");

    const KernelCopy kernels;
    kernels.replace("06_device_enqueue/02_child.cl", "i < end", "i <= end");
    check_faulty("06_device_enqueue", arguments, kernels, "02_child.cl:7: c[i] = ");
}

TEST_CASE("chapter 14 subdivides by device enqueue on the simulated GPU") {
    NEEDS_INSPECTOR();
    const Words arguments{"--mode",   "device", "--width",      "64",
                          "--height", "48",     "--iterations", "8"};
    check_passes(inspect_chapter("14_adaptive_mandelbrot", arguments),
                 "device enqueue: all 3072 values match");

    const KernelCopy kernels;
    kernels.replace("14_adaptive_mandelbrot/04_enqueue.cl", "atomic_inc(&tally->enqueued)",
                    "++tally->enqueued");
    check_faulty("14_adaptive_mandelbrot", arguments, kernels, "Data race");
}

TEST_CASE("chapter 15 has its sub-groups on the simulated GPU") {
    NEEDS_INSPECTOR();
    const Words arguments{"--require", "--size", "300"};
    check_passes(inspect_chapter("15_sub_groups", arguments), "ok    sub_group, scan");

    const KernelCopy kernels;
    kernels.replace("15_sub_groups/02_sum_sub_group.cl", "barrier(CLK_LOCAL_MEM_FENCE);", "");
    check_faulty("15_sub_groups", arguments, kernels, "Data race");
}

TEST_CASE("chapter 16 gives 77 when it requires shared virtual memory") {
    NEEDS_INSPECTOR();
    check_refuses(inspect_chapter("16_shared_virtual_memory", {"--require"}), 77,
                  "shared virtual memory");
}

}  // namespace
