#include <chrono>

#include <steps/opencl.hpp>

// The program holds root(__global float* values), and `values` holds `count` floats.
double time_kernel(const cl::Context& context, const cl::Device& device, const cl::Program& program,
                   const cl::Buffer& values, std::size_t count) {
    cl::CommandQueue queue{context, device};
    cl::KernelFunctor<cl::Buffer> root{program, "root"};
    const auto start = std::chrono::steady_clock::now();
    root(cl::EnqueueArgs{queue, cl::NDRange{count}}, values);
    const auto end = std::chrono::steady_clock::now();
    queue.finish();
    return std::chrono::duration<double, std::milli>{end - start}.count();
}
