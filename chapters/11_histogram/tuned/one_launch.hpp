#pragma once

#include <cstddef>
#include <string_view>

#include <steps/lab.hpp>

namespace histogram::tuned {

/// Counts bytes as Counter does, but with no command to clear the bins. It is for GPUs.
/// Its tallies last from one launch to the next, so use it with one queue only.
class OneLaunchCounter {
public:
    static constexpr std::string_view name = "one_launch";

    /// The OpenCL extension that the device must have.
    static constexpr std::string_view extension = "cl_khr_int64_base_atomics";

    /// Builds the kernel, and makes its tallies.
    explicit OneLaunchCounter(const steps::Lab& lab);

    /// Enqueues the kernel that counts the first `count` bytes into `bins`, and returns what
    /// steps::launch does.
    cl::Event enqueue(const steps::Lab& lab, const cl::Buffer& bytes, std::size_t count,
                      const cl::Buffer& bins);

private:
    std::size_t copies_;
    cl::Kernel kernel_;
    std::size_t group_;
    std::size_t compute_units_;
    cl::Buffer tallies_;
};

}  // namespace histogram::tuned
