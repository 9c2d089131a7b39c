#pragma once

#include <cstddef>

#include "10_scan/scan.hpp"
#include "internal/scratch.hpp"

namespace scan::tuned {

/// Runs one of the lesson's rungs as Scanner does, but for any count, in a lab's scratch memory.
/// It computes no total, which saves a launch. It serves a GPU that has no 64-bit atomics.
class LevelScanner {
public:
    /// Builds the kernels of `rung`.
    LevelScanner(const steps::Lab& lab, const Rung& rung);

    /// Enqueues the launches that set each `result[i]`, for `i` below `count`, to the sum of the
    /// values before `values[i]`. `result` may be `values` itself.
    void enqueue(steps::Scratch& scratch, const cl::Buffer& values, const cl::Buffer& result,
                 std::size_t count);

private:
    cl::Kernel total_tiles_;
    cl::Kernel scan_tiles_;
    std::size_t group_ = 0;
    std::size_t tile_ = 0;
};

}  // namespace scan::tuned
