#pragma once

#include <string>
#include <vector>

#include <steps/cli.hpp>

#include "testbed.hpp"

namespace fast_matmul {

/// A line of the table, before it is measured.
struct Entry {
    Rung rung;                  ///< The kernel.
    std::vector<Shape> shapes;  ///< What to build it with, best first.
};

/// A line of the table, once it is measured.
struct Line {
    std::string name;  ///< The rung's number and name.
    Shape shape;       ///< What it was built with.
    Result result;     ///< How it did.
};

/// An entry for each of `rungs` that fits the device; the others are reported as skipped.
/// A rung on its own must fit, or this throws steps::Unsupported.
std::vector<Entry> ladder_entries(const std::vector<Rung>& rungs, const cl::Device& device,
                                  const Sizes& sizes);

/// An entry for each shape of `rung` that is worth a try.
std::vector<Entry> tuning_entries(const Rung& rung, const cl::Device& device, const Sizes& sizes);

/// Checks and times each entry, printing as it goes. The gain is over the line before, or over
/// the first line if `tune` is set. Throws steps::Unsupported if no entry can run.
std::vector<Line> run_table(const std::vector<Entry>& entries, const cl::Device& device,
                            const Sizes& sizes, const steps::Options& options, bool tune);

/// Prints the fastest shape of a search, which passes only if every shape was right.
steps::Check report_search(const std::vector<Line>& lines);

}  // namespace fast_matmul
