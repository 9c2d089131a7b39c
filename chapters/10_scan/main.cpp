#include "demo.hpp"

int main(int argc, char** argv) try {
    demo::SizeOption size_option;
    steps::CommandLine command_line{"Chapter 10: prefix sums, and filtering an array with them."};
    command_line.size("--size", size_option, "How many values (default 1000003)");

    demo::Run run{command_line.parse(argc, argv)};
    const std::size_t size = size_option.value_or(1'000'003);
    // Compaction needs the most: the values, their places and those that are kept.
    const std::uint64_t bytes = std::uint64_t{size} * sizeof(cl_uint);
    steps::require_room(run.lab.device, {bytes, bytes, bytes, bytes / 256});
    if (!size_option) {
        scan::worked_example(run);
    }
    scan::climb_ladder(run, size);
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
