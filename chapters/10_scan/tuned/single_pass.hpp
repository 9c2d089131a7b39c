#pragma once

#include <cstddef>
#include <string_view>

#include <steps/lab.hpp>

namespace scan::tuned {

/// Computes the same sums as Scanner, but reads each value once, in one launch. It is for GPUs.
/// Its board lasts from one scan to the next, so use it with one queue only.
class SinglePassScanner {
public:
    static constexpr std::string_view name = "single_pass";

    /// The OpenCL extension that the device must have.
    static constexpr std::string_view extension = "cl_khr_int64_base_atomics";

    /// After this many scans, the board is cleared and their numbers start again at 1.
    static constexpr cl_uint scans_per_clearing = 1000;

    /// Builds the kernel.
    explicit SinglePassScanner(const steps::Lab& lab);

    /// Enqueues the kernel that sets each `result[i]`, for `i` below `count`, to the sum of the
    /// values before `values[i]`. Returns what steps::launch does for its last launch.
    /// `result` may be `values` itself, which takes a second launch. They must not overlap
    /// otherwise.
    cl::Event enqueue(const steps::Lab& lab, const cl::Buffer& values, const cl::Buffer& result,
                      std::size_t count);

    /// Waits for the latest scan, and returns the sum of all its values.
    cl_uint total(const steps::Lab& lab) const;

private:
    /// Gives the board room for `tiles`, and returns a number that none of its status words has.
    cl_uint start_scan(const steps::Lab& lab, std::size_t tiles);

    std::size_t group_;
    cl::Kernel kernel_;
    cl::Buffer total_;
    cl::Buffer board_;
    std::size_t board_tiles_ = 0;
    cl_uint scans_ = 0;  // Since the board was cleared.
};

}  // namespace scan::tuned
