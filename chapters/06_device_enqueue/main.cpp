#include "demo.hpp"
#include "demo/mode.hpp"

int main(int argc, char** argv) try {
    using namespace device_enqueue;
    demo::SizeOption size_option;
    demo::SizeOption chunks_option;
    steps::CommandLine command_line{"Chapter 6: a kernel that launches a kernel for each chunk."};
    command_line.size("--size", size_option, "Elements in each array (default 1000003)");
    command_line.size(
        "--chunks", chunks_option,
        fmt::format("Children, at most one for each element and {} in all (default 7)",
                    max_chunks));
    demo::ModeOptions modes{command_line};
    const steps::Options options = command_line.parse(argc, argv);
    const std::size_t size = size_option.value_or(1'000'003);
    const std::size_t chunks = chunk_count(size, chunks_option.value_or(7));

    demo::Run run{options};
    const std::uint64_t bytes = std::uint64_t{size} * sizeof(float);
    steps::require_room(run.lab.device, {bytes, bytes, bytes, chunks * sizeof(cl_int)});
    const Mode mode = modes.announce(run.lab.device, find_obstacle, 6) ? Mode::device : Mode::host;
    if (!size_option && !chunks_option) {
        worked_example(run, mode);
    }
    check_random(run, mode, size, chunks);
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
