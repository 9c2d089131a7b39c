// The fastest causal attention that the course has. speed.md explains it.
#pragma once

#include <variant>

#include <steps/lab.hpp>

#include "22_attention/attention.hpp"

namespace attention::tuned {

/// The kind of device that a kernel is tuned for. Either kernel is right on any device that can
/// run it.
enum class Processor { gpu, cpu };

Processor processor_of(const cl::Device& device);

/// A built kernel, with the launch that it needs.
struct Plan {
    cl::Kernel kernel;
    cl::NDRange range;
    cl::NDRange group;
};

/// Causal attention of one shape.
class Attention {
public:
    /// Builds the kernel for the lab's device. Throws InputError as Shape::count() does.
    Attention(const steps::Lab& lab, const Shape& shape);
    Attention(const steps::Lab& lab, const Shape& shape, Processor processor);

    /// False if it runs the lesson's fused kernel. The kernel for GPUs needs a head size that is a
    /// multiple of 32, groups of 64 work-items, and enough local memory for its tiles.
    bool is_tuned() const { return std::holds_alternative<Plan>(kernel_); }

    /// Does not wait. The event is null if the kernel is tuned and the queue records no times.
    cl::Event enqueue(const cl::Buffer& queries, const cl::Buffer& keys, const cl::Buffer& values,
                      const cl::Buffer& out);

private:
    cl::CommandQueue queue_;
    cl_uint tokens_;
    std::variant<Plan, Fused> kernel_;
};

}  // namespace attention::tuned
