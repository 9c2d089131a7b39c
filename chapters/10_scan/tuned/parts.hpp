#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <steps/lab.hpp>

namespace scan::tuned {

/// Computes the same sums as Scanner, with one long part for each core. It is for CPUs.
/// It keeps the parts' totals in one buffer, so use it with one queue only.
class PartScanner {
public:
    static constexpr std::string_view name = "parts";

    /// Builds the kernel, for at most `cores` parts.
    PartScanner(const steps::Lab& lab, std::size_t cores);

    /// Enqueues the launches that set each `result[i]`, for `i` below `count`, to the sum of the
    /// values before `values[i]`. Returns what steps::launch does for each.
    /// `result` may be `values` itself. They must not overlap otherwise.
    std::vector<cl::Event> enqueue(const steps::Lab& lab, const cl::Buffer& values,
                                   const cl::Buffer& result, std::size_t count);

    /// Waits for the latest scan, and returns the sum of all its values.
    cl_uint total(const steps::Lab& lab) const;

private:
    std::size_t cores_;
    cl::Kernel kernel_;
    cl::Buffer totals_;
    cl::Buffer total_;
};

}  // namespace scan::tuned
