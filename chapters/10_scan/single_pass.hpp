#pragma once

#include <steps/lab.hpp>

namespace scan {

/// Computes the same sums as Scanner, but reads each value once, in one launch. It is for GPUs.
class SinglePassScanner {
public:
    static constexpr std::string_view name = "single_pass";

    /// The OpenCL extension that the device must have.
    static constexpr std::string_view extension = "cl_khr_int64_base_atomics";

    /// True if it runs on `device`, and is faster there than the lesson's rungs.
    static bool suits(const cl::Device& device);

    /// Builds the kernel, and makes its board.
    SinglePassScanner(const steps::Lab& lab, std::size_t count);

    /// Enqueues the kernel that sets each `result[i]` to the sum of the values before `values[i]`,
    /// and returns what steps::launch does. Throws steps::InputError if the two buffers overlap.
    std::vector<cl::Event> enqueue(const cl::Buffer& values, const cl::Buffer& result);

    /// Waits for the latest scan, and returns the sum of all its values.
    cl_uint total() const;

private:
    steps::Lab lab_;
    std::size_t count_;
    std::size_t group_;
    cl::Kernel kernel_;
    std::size_t tiles_;
    cl::Buffer board_;
    cl::Buffer total_;
    cl_uint turn_ = 1;  // 1 and 0 by turns. A board of zeros holds no note of turn 1.
};

}  // namespace scan
