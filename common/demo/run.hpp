// What every demonstration starts from. It also brings in the headers that all of them need.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/lab.hpp>
#include <steps/progress.hpp>
#include <steps/random.hpp>
#include <steps/timing.hpp>
#include <steps/verify.hpp>

namespace demo {

class Guards;

/// Launches kernels and compares their result. It prints nothing, and may be called again.
using Test = std::function<steps::Check()>;

/// The value of an option that takes a size, if it was given.
using SizeOption = std::optional<std::size_t>;

/// One run of a chapter's program.
class Run {
public:
    /// Chooses the device and says which it is.
    explicit Run(const steps::Options& options);

    steps::Lab lab;          ///< Its buffers lie between guard zones; see guards.hpp.
    std::uint32_t seed;      ///< `--seed`.
    steps::Verdict verdict;  ///< The checks so far.

    /// Runs `test`, which also fails if a kernel goes outside one of the lab's buffers.
    steps::Check attempt(const std::string& label, const Test& test);

    /// attempt(), with a line in the verdict. Returns true if it passed.
    bool check(const std::string& label, const Test& test);

    /// steps::typical_ms(), or a single run on a simulator, whose times mean nothing.
    double time(const std::string& label, const std::function<double()>& measure) const;

private:
    std::shared_ptr<Guards> guards_;
};

/// From now on, a crash prints its likely cause and what to run next.
void explain_crashes();

/// A picture's side: `given`, or else `usual`, or less if the other side would then make the
/// picture larger than `quick` pixels.
std::size_t complete_side(SizeOption given, std::size_t usual, SizeOption other, std::size_t quick);

}  // namespace demo
