// Fails with: read before the event had completed
#include <steps/opencl.hpp>

// The program holds root(__global float* values), and `values` holds `count` floats.
double time_kernel(const cl::Context& context, const cl::Device& device, const cl::Program& program,
                   const cl::Buffer& values, std::size_t count) {
    cl::CommandQueue queue{context, device, CL_QUEUE_PROFILING_ENABLE};
    cl::KernelFunctor<cl::Buffer> root{program, "root"};
    const cl::Event event = root(cl::EnqueueArgs{queue, cl::NDRange{count}}, values);
    const cl_ulong start_ns = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    const cl_ulong end_ns = event.getProfilingInfo<CL_PROFILING_COMMAND_END>();
    return static_cast<double>(end_ns - start_ns) / 1e6;
}
