#include <steps/opencl.hpp>

// The kernel is stretch(__global float* values, const float factor, const float offset).
void argument_types(cl::CommandQueue& queue, cl::Kernel& kernel, const cl::Buffer& values,
                    std::size_t count) {
    cl::KernelFunctor<cl::Buffer, float, float> stretch{kernel};
    stretch(cl::EnqueueArgs{queue, cl::NDRange{count}}, values, 2, 0.5);
}
