#include "demo.hpp"
#include "demo/pictures/pictures.hpp"

int main(int argc, char** argv) try {
    demo::SizeOption size_option;
    std::filesystem::path output;
    steps::CommandLine command_line{"Chapter 19: a stable sort, one digit at a time."};
    command_line.size("--size", size_option, "How many keys (default 200003)");
    command_line.path("--output", output, "A PNG file for a picture of the passes (default: none)");
    const steps::Options options = command_line.parse(argc, argv);
    if (!output.empty()) {
        steps::check_output(output);
    }

    demo::Run run{options};
    const std::size_t size = size_option.value_or(200'003);
    // Keys and values: unsorted, sorted, the lesson's spare and the tuned sorts'. Then the tables.
    const std::uint64_t bytes = std::uint64_t{size} * sizeof(cl_uint);
    steps::require_room(run.lab.device, {bytes, bytes, bytes, bytes, bytes, bytes, bytes, bytes,
                                         bytes / 2, bytes / 2});
    if (!size_option) {
        radix_sort::worked_example(run);
    }
    const bool is_right = radix_sort::climb_ladder(run, size);
    if (!output.empty()) {
        demo::save_result({}, output, is_right ? radix_sort::draw_passes(run) : std::nullopt);
    }
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
