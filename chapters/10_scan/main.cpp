#include <algorithm>
#include <iterator>
#include <numeric>

#include <fmt/format.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/progress.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>
#include <steps/verify.hpp>

#include "compact.hpp"
#include "scan.hpp"

namespace {

using namespace scan;
using Values = std::vector<cl_uint>;

/// One scan's output, and its time.
struct Scanned {
    Values sums;  // The prefix sums, and after them the total.
    double ms;
};

Scanned scan_on_device(const Lab& lab, const Rung& rung, const cl::Buffer& values) {
    const steps::Progress progress{fmt::format("Scanning with {}", rung.name)};
    const std::size_t bytes = values.getInfo<CL_MEM_SIZE>();
    const std::size_t count = bytes / sizeof(cl_uint);
    Scanner scanner{lab, rung, count};
    const cl::Buffer result = lab.output(bytes);

    const double ms =
        reduction::time_commands([&] { return scanner.enqueue(values, result); }, count);
    Scanned scanned{steps::poisoned<cl_uint>(count + 1), ms};
    lab.queue.enqueueReadBuffer(result, CL_TRUE, 0, bytes, scanned.sums.data());
    scanned.sums.back() = scanner.total();
    return scanned;
}

// [begin reference]
/// The last value is in no exclusive sum, so only the total can show that it was dropped.
Values scan_on_cpu(const Values& values) {
    Values sums(values.size() + 1);
    std::exclusive_scan(values.begin(), values.end(), sums.begin(), cl_uint{0});
    sums.back() = sums[values.size() - 1] + values.back();
    return sums;
}
// [end reference]

void print_row(std::string_view label, const Values& values) {
    fmt::print("{:<18}", label);
    for (const cl_uint value : values) {
        fmt::print(" {:>2}", value);
    }
    fmt::print("\n");
}

void worked_example(Lab& lab, steps::Verdict& verdict) {
    const Values values{3, 1, 4, 1, 5, 9, 2, 6};
    const cl::Buffer buffer = lab.upload(values);
    const Values sums = scan_on_device(lab, rungs().front(), buffer).sums;
    const Values kept = compact(lab, buffer, 4);

    fmt::print("\n");
    print_row("values", values);
    print_row("scan, then total", sums);
    print_row("at least 4", kept);
    fmt::print("\n");
    verdict.add("worked scan", steps::compare(sums, {0, 3, 4, 8, 9, 14, 23, 25, 31}));
    verdict.add("worked compaction", steps::compare(kept, {4, 5, 9, 6}));
}

/// Checks every rung, and returns the table of their times.
std::string climb_ladder(const Lab& lab, const Values& values, const cl::Buffer& buffer,
                         steps::Verdict& verdict) {
    const Values expected = scan_on_cpu(values);
    std::string table = fmt::format("{:<8}{:>10}{:>9}\n", "", "ms", "GB/s");
    for (const Rung& rung : rungs()) {
        const auto [sums, ms] = scan_on_device(lab, rung, buffer);
        verdict.add(fmt::format("{}, {} sums and their total", rung.name, values.size()),
                    steps::compare(sums, expected));
        // The bytes that any scan must move: each value in, and each sum out.
        const double bytes = 2 * static_cast<double>(steps::size_in_bytes(values));
        table += fmt::format("{:<8}{:>10.3f}{:>9.1f}\n", rung.name, ms, bytes / ms / 1e6);
    }
    return table;
}

steps::Check check_compaction(Lab& lab, const Values& values, const cl::Buffer& buffer) {
    const steps::Progress progress{"Compacting"};
    // At least the last value is kept, so a kernel that stops one short cannot pass.
    const cl_uint least = std::min<cl_uint>(values.back(), 500);
    Values expected;
    std::copy_if(values.begin(), values.end(), std::back_inserter(expected),
                 [least](cl_uint value) { return value >= least; });
    return steps::compare(compact(lab, buffer, least), expected);
}

}  // namespace

int main(int argc, char** argv) try {
    std::optional<std::size_t> size_option;
    steps::CommandLine command_line{"Chapter 10: prefix sums, and filtering an array with them."};
    command_line.size("--size", size_option, "How many values (default 1000003)");
    const steps::Options options = command_line.parse(argc, argv);
    const std::size_t size = size_option.value_or(1'000'003);

    const cl::Device device = steps::announce_device(options.device);
    // Compaction needs the most: the values, their places and those that are kept.
    const std::uint64_t bytes = std::uint64_t{size} * sizeof(cl_uint);
    steps::require_room(device, {bytes, bytes, bytes, bytes / 256});
    Lab lab{device, options.kernel_dir};

    steps::Verdict verdict;
    if (!size_option) {
        worked_example(lab, verdict);
    }
    // No value is zero, so leaving any one out changes every sum after it.
    const Values values = steps::with_progress("Making the values", [&] {
        return steps::Random{options.seed}.integers<cl_uint>(size, 1, 999);
    });
    const cl::Buffer buffer = lab.upload(values);
    const std::string table = climb_ladder(lab, values, buffer, verdict);
    verdict.add("compaction", check_compaction(lab, values, buffer));
    fmt::print("\n{}\n", table);
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
