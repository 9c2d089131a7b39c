#include "demo.hpp"
#include "timing.hpp"

int main(int argc, char** argv) try {
    demo::SizeOption size;
    steps::CommandLine command_line{
        "Chapter 8: times kernels and transfers, and finds the limits."};
    command_line.size("--size", size, "Floats in an array (default 6000011, or 60000011 on a GPU)");

    demo::Run run{command_line.parse(argc, argv)};
    const std::size_t count = size.value_or(steps::is_gpu(run.lab.device) ? 60'000'011 : 6'000'011);
    const std::uint64_t bytes =
        steps::round_up(count, timing::block) * std::uint64_t{sizeof(float)};
    steps::require_room(run.lab.device, {bytes, bytes, bytes});
    if (!size) {
        timing::worked_example(run);
    }
    timing::run_experiments(run, count);
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
