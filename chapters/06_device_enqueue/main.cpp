#include <fmt/format.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/progress.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>
#include <steps/verify.hpp>

#include "device_enqueue.hpp"

namespace {

using namespace device_enqueue;

steps::Check check(const std::vector<float>& a, const std::vector<float>& b, const Result& result) {
    if (result.unreported != 0) {
        return {false, fmt::format("the parent wrote no status for {} chunks", result.unreported)};
    }
    const steps::Progress progress{"Checking"};
    std::vector<double> expected(a.size());
    for (std::size_t i = 0; i < a.size(); ++i) {
        expected[i] = 2.3 * a[i] * b[i];
    }
    // Three roundings: 2.3 itself as a float, and two multiplications.
    return steps::compare(result.c, expected, {.relative = steps::rounding_error(3)});
}

void print_launches(Mode mode, const Result& result) {
    if (mode == Mode::host) {
        fmt::print("Children: {} launched by the host, 0 enqueued by the device\n", result.by_host);
    } else {
        fmt::print("Children: {} enqueued by the device, {} refused and launched by the host\n",
                   result.by_device, result.by_host);
    }
}

steps::Check worked_example(const cl::Device& device, Mode mode, const steps::Options& options) {
    constexpr std::size_t chunks = 3;
    const std::vector<float> a{1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    const std::vector<float> b(a.size(), 10);
    const Result result = scale(device, mode, a, b, chunks, options.kernel_dir);

    fmt::print("\nC = 2.3 * A * B, where A is 1 to 10 and B is all 10\n");
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
        const std::size_t first = chunk_start(chunk, chunks, a.size());
        const std::size_t end = chunk_start(chunk + 1, chunks, a.size());
        fmt::print("  chunk {}, elements {} to {}:", chunk, first, end - 1);
        for (std::size_t i = first; i < end; ++i) {
            fmt::print(" {:4g}", result.c[i]);
        }
        fmt::print("\n");
    }
    fmt::print("\n");
    print_launches(mode, result);
    return check(a, b, result);
}

steps::Check check_random(const cl::Device& device, Mode mode, const steps::Options& options,
                          std::size_t size, std::size_t chunks) {
    std::vector<float> a;
    std::vector<float> b;
    const Result result = steps::with_progress("Running the chunks", [&] {
        steps::Random random{options.seed};
        a = random.floats(size, -100, 100);
        b = random.floats(size, -100, 100);
        return scale(device, mode, a, b, chunks, options.kernel_dir);
    });
    print_launches(mode, result);
    return check(a, b, result);
}

}  // namespace

int main(int argc, char** argv) try {
    std::optional<std::size_t> size_option;
    std::optional<std::size_t> chunks_option;
    ModeRequest request;
    steps::CommandLine command_line{"Chapter 6: a kernel that launches a kernel for each chunk."};
    command_line.size("--size", size_option, "Elements in each array (default 1000003)");
    command_line.size(
        "--chunks", chunks_option,
        fmt::format("Children, at most one for each element and {} in all (default 7)",
                    max_chunks));
    add_mode_options(command_line, request);
    const steps::Options options = command_line.parse(argc, argv);
    const std::size_t size = size_option.value_or(1'000'003);
    const std::size_t chunks = chunk_count(size, chunks_option.value_or(7));

    const cl::Device device = steps::announce_device(options.device);
    const std::uint64_t bytes = std::uint64_t{size} * sizeof(float);
    steps::require_room(device, {bytes, bytes, bytes, chunks * sizeof(cl_int)});
    const Mode mode = announce_mode(device, request, 6);

    steps::Verdict verdict;
    if (!size_option && !chunks_option) {
        verdict.add("worked example", worked_example(device, mode, options));
    }
    verdict.add(fmt::format("random {} in {} chunks", size, chunks),
                check_random(device, mode, options, size, chunks));
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
