#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/progress.hpp>
#include <steps/sizes.hpp>
#include <steps/verify.hpp>

#include "reduction.hpp"

namespace {

using namespace reduction;

constexpr std::size_t default_size = 1'000'003;

steps::Check worked_example(const Lab& lab) {
    const std::vector<float> values{3, 1, 4, 1, 5, 9, 2, 6};
    Reducer reducer{lab, rungs().front(), values.size()};
    const float sum = reducer.sum(lab.upload(values));
    fmt::print("\n3 + 1 + 4 + 1 + 5 + 9 + 2 + 6 = {}\n\n", sum);
    return steps::compare<float>({sum}, {31});
}

void show_race(Lab& lab, std::size_t size) {
    const std::vector<float> ones(std::min(size, default_size), 1.0F);
    fmt::print("\nThe racy kernel adds {} ones and gets {}. The verdict leaves it out.\n\n",
               ones.size(), racy_sum(lab, ones));
}

/// The input, on the device, and what the CPU makes of it.
struct Data {
    cl::Buffer buffer;
    double sum;
    float float_loop;
};

Data prepare(const Lab& lab, const std::vector<float>& values) {
    return {lab.upload(values), std::accumulate(values.begin(), values.end(), 0.0),
            std::accumulate(values.begin(), values.end(), 0.0F)};
}

/// The start of a row of the table: a sum, and how far it is from the true one.
std::string sum_row(std::string_view name, float sum, double truth) {
    return fmt::format("{:<16}{:>16.3f}{:>14.3f}", name, sum, std::abs(sum - truth));
}

void climb_ladder(const Lab& lab, const steps::Options& options, std::size_t size,
                  steps::Verdict& verdict) {
    steps::Random random{options.seed};
    std::optional<steps::Progress> progress{"Making the values"};
    const Data whole = prepare(lab, telltale_values(random, size));
    const Data fractions = prepare(lab, random.floats(size, 0, 1));
    const cl::Buffer total = lab.output(sizeof(float));

    std::string table = fmt::format("{:<16}{:>16}{:>14}{:>12}{:>10}{:>9}\n", "", "sum", "error",
                                    "allowed", "ms", "GB/s");
    table += fmt::format("{:<16}{:>16.3f}\n", "CPU, in double", fractions.sum);
    table += sum_row("CPU, in float", fractions.float_loop, fractions.sum) + "\n";
    for (const Rung& rung : rungs()) {
        progress.emplace(fmt::format("Adding with {}", rung.name));
        Reducer reducer{lab, rung, size};
        // [begin checks]
        const steps::Check exact = steps::compare({reducer.sum(whole.buffer)}, {whole.sum}, {});

        // No fraction is negative, so their sum is also the sum of their magnitudes.
        const double allowed = steps::rounding_error(reducer.longest_chain()) * fractions.sum;
        const float sum = reducer.sum(fractions.buffer);
        const steps::Check close = steps::compare({sum}, {fractions.sum}, {.absolute = allowed});
        // [end checks]
        const double ms =
            time_commands([&] { return reducer.enqueue(fractions.buffer, total); }, size);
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
    Lab lab{device, options.kernel_dir};

    if (racy) {
        show_race(lab, size);
    }
    steps::Verdict verdict;
    if (!size_option) {
        verdict.add("worked example", worked_example(lab));
    }
    climb_ladder(lab, options, size, verdict);
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
