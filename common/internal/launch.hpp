// A launch for kernels so short that its own cost shows.
#pragma once

#include <steps/opencl.hpp>

namespace steps {

// [begin launch]
/// Sets the kernel's arguments and enqueues it. cl::KernelFunctor always asks for an event, which
/// costs a GPU time. This returns a null one unless the queue records event times.
template <class... Arguments>
cl::Event launch(const cl::CommandQueue& queue, cl::Kernel& kernel, const cl::NDRange& range,
                 const cl::NDRange& group, const Arguments&... arguments) {
    cl_uint index = 0;
    (kernel.setArg(index++, arguments), ...);
    const bool is_timed = (queue.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_PROFILING_ENABLE) != 0;
    cl::Event event;
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, range, group, nullptr,
                               is_timed ? &event : nullptr);
    return event;
}
// [end launch]

}  // namespace steps
