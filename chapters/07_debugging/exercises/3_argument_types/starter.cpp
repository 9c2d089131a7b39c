#include <steps/opencl.hpp>

// The kernel is stretch(__global float* values, const float factor, const float offset).
void argument_types(cl::CommandQueue& queue, cl::Kernel& kernel, const cl::Buffer& values,
                    std::size_t count) {
    kernel.setArg(0, values);
    kernel.setArg(1, 2);
    kernel.setArg(2, 0.5);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange{count});
}
