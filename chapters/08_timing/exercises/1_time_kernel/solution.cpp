#include <steps/opencl.hpp>

// The kernel's arguments are set already.
double time_kernel(const cl::Context& context, const cl::Device& device, const cl::Kernel& kernel,
                   std::size_t count) {
    const cl::CommandQueue queue{context, device, CL_QUEUE_PROFILING_ENABLE};
    cl::Event event;
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange{count}, cl::NullRange, nullptr,
                               &event);
    event.wait();
    const cl_ulong start_ns = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    const cl_ulong end_ns = event.getProfilingInfo<CL_PROFILING_COMMAND_END>();
    return static_cast<double>(end_ns - start_ns) / 1e6;
}
