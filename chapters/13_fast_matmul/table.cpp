#include "table.hpp"

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/progress.hpp>

namespace fast_matmul {
namespace {

/// Prints `line`, with its gain over one that took `earlier_ms`.
void print_line(const Line& line, const Sizes& sizes, double earlier_ms) {
    const Shape& shape = line.shape;
    const double ms = line.result.ms;
    fmt::print("{:<19}{:<12}{:<7}", line.name,
               fmt::format("{}x{}x{}", shape.tile_rows, shape.tile_cols, shape.tile_depth),
               fmt::format("{}x{}", shape.patch_rows, shape.patch_cols));
    if (!line.result.check.passed) {
        fmt::print("{:>10}\n", "wrong");
    } else if (ms <= 0) {
        fmt::print("{:>10}\n", "too quick");
    } else {
        fmt::print("{:>10.3f}{:>10.1f}{}\n", ms, gflops(sizes, ms),
                   earlier_ms > 0 ? fmt::format("{:>7.2f}x", earlier_ms / ms) : "");
    }
}

}  // namespace

std::vector<Entry> ladder_entries(const std::vector<Rung>& rungs, const cl::Device& device,
                                  const Sizes& sizes) {
    std::vector<Entry> entries;
    for (const Rung& rung : rungs) {
        try {
            entries.push_back({rung, preferred_shapes(rung, device, sizes)});
        } catch (const steps::Unsupported& reason) {
            if (rungs.size() == 1) {
                throw;
            }
            fmt::print("Skipped: {}\n", reason.what());
        }
    }
    return entries;
}

std::vector<Entry> tuning_entries(const Rung& rung, const cl::Device& device, const Sizes& sizes) {
    std::vector<Entry> entries;
    for (const Shape& shape : shapes_to_try(rung, device, sizes)) {
        entries.push_back({rung, {shape}});
    }
    return entries;
}

std::vector<Line> run_table(const std::vector<Entry>& entries, const cl::Device& device,
                            const Sizes& sizes, const steps::Options& options, bool tune) {
    Testbed testbed = steps::with_progress("Making the matrices", [&] {
        return Testbed{device, sizes, options.seed};
    });
    fmt::print("\nM = {}, N = {}, K = {}\n{:<19}{:<12}{:<7}{:>10}{:>10}{:>8}\n", sizes.m, sizes.n,
               sizes.k, "   rung", "tile", "patch", "ms", "GFLOP/s", "gain");
    std::vector<Line> lines;
    for (const Entry& entry : entries) {
        try {
            const Line line = steps::with_progress("Running " + entry.rung.name, [&] {
                Multiplier multiplier{testbed.target(), entry.rung, entry.shapes, sizes,
                                      options.kernel_dir};
                return Line{fmt::format("{:>2} {}", entry.rung.number, entry.rung.name),
                            multiplier.shape(), testbed.run(multiplier)};
            });
            print_line(line, sizes,
                       lines.empty() ? 0 : (tune ? lines.front() : lines.back()).result.ms);
            lines.push_back(line);
        } catch (const steps::Unsupported& reason) {
            if (lines.empty() && &entry == &entries.back()) {
                throw;
            }
            fmt::print("Skipped: {}\n", reason.what());
        }
    }
    fmt::print("\n");
    return lines;
}

steps::Check report_search(const std::vector<Line>& lines) {
    const Line* best = &lines.front();
    for (const Line& line : lines) {
        if (!line.result.check.passed) {
            return {false, build_options(line.shape) + ": " + line.result.check.detail};
        }
        best = line.result.ms < best->result.ms ? &line : best;
    }
    const Shape& shape = best->shape;
    fmt::print(
        "Fastest: {}\nTo keep it, put {{{}, {}, {}, {}, {}}} first in good_shapes(), in "
        "shapes.cpp.\n\n",
        build_options(shape), shape.tile_rows, shape.tile_cols, shape.tile_depth, shape.patch_rows,
        shape.patch_cols);
    return {true, fmt::format("all {} shapes are right", lines.size())};
}

}  // namespace fast_matmul
