#pragma once

#include "histogram.hpp"

namespace histogram {

/// Counts bytes as Counter does, but with no command to clear the bins. It is for GPUs.
class OneLaunchCounter {
public:
    static constexpr std::string_view name = "one_launch";

    /// The OpenCL extension that the device must have.
    static constexpr std::string_view extension = "cl_khr_int64_base_atomics";

    /// True if it runs on `device`, and is faster there than the lesson's rungs.
    static bool suits(const cl::Device& device);

    /// Builds the kernel, and makes its tallies.
    OneLaunchCounter(const steps::Lab& lab, std::size_t count);

    /// Enqueues the kernel that leaves the counts in `bins`, and returns what steps::launch does.
    std::vector<cl::Event> enqueue(const cl::Buffer& bytes, const cl::Buffer& bins);

    /// The counts, on the host.
    std::vector<cl_uint> count(const cl::Buffer& bytes);

private:
    steps::Lab lab_;
    std::size_t count_;
    std::size_t copies_;
    cl::Kernel kernel_;
    std::size_t group_;
    std::size_t groups_;
    cl::Buffer tallies_;
};

}  // namespace histogram
