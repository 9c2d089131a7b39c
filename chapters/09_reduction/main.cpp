#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <fmt/core.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/progress.hpp>
#include <steps/sizes.hpp>
#include <steps/verify.hpp>

#include "chores.hpp"
#include "reduction.hpp"

namespace {

using namespace reduction;

constexpr std::size_t default_size = 1'000'003;

double sum_in_double(const std::vector<float>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

steps::Check worked_example(const cl::CommandQueue& queue, const steps::Options& options) {
    const std::vector<float> values{3, 1, 4, 1, 5, 9, 2, 6};
    Reducer reducer{queue, rungs().front(), values.size(), options.kernel_dir};
    const float sum = reducer.sum(upload(queue, values));
    fmt::print("\n3 + 1 + 4 + 1 + 5 + 9 + 2 + 6 = {}\n\n", sum);
    return steps::compare<float>({sum}, {31});
}

void show_race(cl::CommandQueue& queue, const steps::Options& options, std::size_t size) {
    const std::vector<float> ones(std::min(size, default_size), 1.0F);
    fmt::print("\nThe racy kernel adds {} ones and gets {}. The verdict leaves it out.\n\n",
               ones.size(), racy_sum(queue, ones, options.kernel_dir));
}

/// The input, on the device, and what the CPU makes of it.
struct Data {
    cl::Buffer buffer;
    double sum;
    float float_loop;
};

Data prepare(const cl::CommandQueue& queue, const std::vector<float>& values) {
    return {upload(queue, values), sum_in_double(values),
            std::accumulate(values.begin(), values.end(), 0.0F)};
}

double time_ms(const cl::CommandQueue& queue, Reducer& reducer, const cl::Buffer& values) {
    const cl::Buffer total{queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_WRITE_ONLY, sizeof(float)};
    return time_commands([&] { return reducer.enqueue(values, total); });
}

/// The start of a row of the table: a sum, and how far it is from the true one.
std::string sum_row(std::string_view name, float sum, double truth) {
    return fmt::format("{:<16}{:>16.3f}{:>14.3f}", name, sum, std::abs(sum - truth));
}

void climb_ladder(const cl::CommandQueue& queue, const steps::Options& options, std::size_t size,
                  steps::Verdict& verdict) {
    steps::Random random{options.seed};
    const auto [whole, fractions] = steps::with_progress("Making the values", [&] {
        return std::array{prepare(queue, telltale_values(random, size)),
                          prepare(queue, random.floats(size, 0, 1))};
    });

    std::string table = fmt::format("{:<16}{:>16}{:>14}{:>12}{:>10}{:>9}\n", "", "sum", "error",
                                    "allowed", "ms", "GB/s");
    table += fmt::format("{:<16}{:>16.3f}\n", "CPU, in double", fractions.sum);
    table += sum_row("CPU, in float", fractions.float_loop, fractions.sum) + "\n";
    for (const Rung& rung : rungs()) {
        std::optional<steps::Progress> progress{fmt::format("Adding with {}", rung.name)};
        Reducer reducer{queue, rung, size, options.kernel_dir};
        // [begin checks]
        const steps::Check exact = steps::compare({reducer.sum(whole.buffer)}, {whole.sum}, {});

        // No fraction is negative, so their sum is also the sum of their magnitudes.
        const double allowed = steps::rounding_error(reducer.longest_chain()) * fractions.sum;
        const float sum = reducer.sum(fractions.buffer);
        const steps::Check close = steps::compare({sum}, {fractions.sum}, {.absolute = allowed});
        // [end checks]
        const double ms = time_ms(queue, reducer, fractions.buffer);
        progress.reset();

        verdict.add(fmt::format("{}, {} whole numbers", rung.name, size), exact);
        verdict.add(fmt::format("{}, {} fractions", rung.name, size), close);
        table +=
            fmt::format("{}{:>12.3f}{:>10.3f}{:>9.1f}\n", sum_row(rung.name, sum, fractions.sum),
                        allowed, ms, static_cast<double>(size * sizeof(float)) / ms / 1e6);
    }
    fmt::print("\n{}\n", table);
}

}  // namespace

int main(int argc, char** argv) try {
    std::optional<std::size_t> size_option;
    bool racy = false;
    steps::CommandLine command_line{"Chapter 9: adds up many values."};
    command_line.size("--size", size_option, "How many values (default 1000003)");
    command_line.flag("--racy", racy, "First run a kernel with a data race, outside the verdict");
    const steps::Options options = command_line.parse(argc, argv);
    const std::size_t size = size_option.value_or(default_size);

    const cl::Device device = steps::announce_device(options.device);
    // Two inputs, and the sums of the smallest tiles.
    const std::uint64_t bytes = std::uint64_t{size} * sizeof(float);
    steps::require_room(device, {bytes, bytes, bytes / steps::group_size(device, 256)});
    cl::CommandQueue queue{cl::Context{device}, device, CL_QUEUE_PROFILING_ENABLE};

    if (racy) {
        show_race(queue, options, size);
    }
    steps::Verdict verdict;
    if (!size_option) {
        verdict.add("worked example", worked_example(queue, options));
    }
    climb_ladder(queue, options, size, verdict);
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
