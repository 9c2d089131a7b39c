// The two sets of kernels behind steps::transpose. tuned.md explains them.
#pragma once

#include <cstddef>
#include <optional>

#include <steps/lab.hpp>

namespace inside_a_gpu::tuned {

/// One transpose. `in` has `rows` rows of `cols` elements of 32 bits, and neither is 0.
struct Job {
    const cl::Buffer& in;
    const cl::Buffer& out;
    std::size_t rows;
    std::size_t cols;
};

/// The kernels that move elements through local memory.
class ForGpu {
public:
    /// Empty if the device's groups or local memory are too small for these kernels.
    static std::optional<ForGpu> build(const steps::Lab& lab);

    /// The event is null unless the queue records event times.
    cl::Event enqueue(const cl::CommandQueue& queue, const Job& job);

private:
    explicit ForGpu(const steps::Lab& lab);

    cl::Kernel tiles_;
    cl::Kernel shifted_tiles_;
    cl::Kernel few_rows_;
    cl::Kernel few_cols_;
};

/// The kernels that move elements through vector registers. They run in groups of one work-item
/// and use no local memory, so any device can run them.
class ForCpu {
public:
    explicit ForCpu(const steps::Lab& lab);

    /// The event is null unless the queue records event times.
    cl::Event enqueue(const cl::CommandQueue& queue, Job job);

private:
    std::size_t cores_;
    cl::Kernel blocks_;
    cl::Kernel few_rows_;
    cl::Kernel few_cols_;
};

}  // namespace inside_a_gpu::tuned
