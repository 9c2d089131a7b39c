#include <fmt/format.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/sizes.hpp>

#include "table.hpp"

namespace {

using namespace fast_matmul;

/// Large enough to show the device's speed, and small enough for its naive kernel.
Sizes default_sizes(const cl::Device& device) {
    if (steps::is_gpu(device)) {
        return {2039, 2029, 1021};
    }
    const bool is_simulator = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
    return is_simulator ? Sizes{37, 35, 19} : Sizes{509, 499, 521};
}

std::vector<Rung> chosen_rungs(const std::string& variant, const cl::Device& device) {
    if (variant == "auto") {
        return ladder_for(device);
    }
    return variant == "all" ? all_rungs() : std::vector{rung_named(variant)};
}

steps::Check worked_example(const cl::Device& device, const Entry& entry,
                            const steps::Options& options) {
    const Sizes sizes{2, 2, 3};
    Testbed testbed{device, sizes, options.seed};
    Multiplier multiplier{testbed.target(), entry.rung, entry.shapes, sizes, options.kernel_dir};
    const std::vector<float> c =
        testbed.multiply(multiplier, {1, 2, 3, 4, 5, 6}, {10, 1, 20, 2, 30, 3});
    fmt::print("\n  1 2 3     10 1     {} {}\n  4 5 6  x  20 2  =  {} {}\n            30 3\n", c[0],
               c[1], c[2], c[3]);
    return steps::compare(c, {140, 14, 320, 32}, sizes.n);
}

}  // namespace

int main(int argc, char** argv) try {
    std::optional<std::size_t> m;
    std::optional<std::size_t> n;
    std::optional<std::size_t> k;
    std::string variant = "auto";
    bool tune = false;
    std::vector<std::string> variants{"auto", "all"};
    for (const Rung& rung : all_rungs()) {
        variants.push_back(rung.name);
    }
    steps::CommandLine command_line{"Chapter 13: multiplies matrices, one rung faster at a time."};
    command_line.size("--m", m, "Rows of A and C");
    command_line.size("--n", n, "Columns of B and C");
    command_line.size("--k", k, "Columns of A and rows of B; a side left out of the three is 61");
    command_line.choice("--variant", variant, variants,
                        "One rung, all of them, or those that suit the device (auto)");
    command_line.flag("--tune", tune, "Search for the fastest shape of the last rung chosen");
    const steps::Options options = command_line.parse(argc, argv);

    const cl::Device device = steps::announce_device(options.device);
    const bool is_sized = m || n || k;
    const Sizes sizes =
        is_sized ? Sizes{m.value_or(61), n.value_or(61), k.value_or(61)} : default_sizes(device);
    const std::vector<Rung> rungs = chosen_rungs(variant, device);
    const std::vector<Entry> entries =
        tune ? tuning_entries(rungs.back(), device, sizes) : ladder_entries(rungs, device, sizes);
    for (const Entry& entry : entries) {
        steps::require_room(device, buffer_bytes(entry.rung, entry.shapes.front(), sizes));
    }

    std::optional<steps::Check> example;
    if (!is_sized && !tune) {
        example = worked_example(device, entries.back(), options);
    }
    const std::vector<Line> lines = run_table(entries, device, sizes, options, tune);

    steps::Verdict verdict;
    if (example) {
        verdict.add("worked example", *example);
    }
    if (tune) {
        verdict.add("search", report_search(lines));
    } else {
        for (const Line& line : lines) {
            verdict.add(line.name, line.result.check);
        }
    }
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
