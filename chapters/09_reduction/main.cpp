#include "demo.hpp"

int main(int argc, char** argv) try {
    constexpr std::size_t default_size = 1'000'003;
    demo::SizeOption size_option;
    bool racy = false;
    steps::CommandLine command_line{"Chapter 9: adds up many values."};
    command_line.size("--size", size_option, "How many values (default 1000003)");
    command_line.flag("--racy", racy, "First run a kernel with a data race, outside the verdict");

    demo::Run run{command_line.parse(argc, argv)};
    const cl::Device& device = run.lab.device;
    const std::size_t size = size_option.value_or(default_size);
    // Two inputs, and the sums of the smallest tiles.
    const std::uint64_t bytes = std::uint64_t{size} * sizeof(float);
    steps::require_room(device, {bytes, bytes, bytes / steps::group_size(device, 256)});

    if (racy) {
        reduction::show_race(run, std::min(size, default_size));
    }
    if (!size_option) {
        reduction::worked_example(run);
    }
    reduction::climb_ladder(run, size);
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
