#include <chrono>

#include <steps/opencl.hpp>

// The kernel's arguments are set already.
double time_kernel(const cl::Context& context, const cl::Device& device, const cl::Kernel& kernel,
                   std::size_t count) {
    const cl::CommandQueue queue{context, device};
    const auto start = std::chrono::steady_clock::now();
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange{count});
    const auto end = std::chrono::steady_clock::now();
    queue.finish();
    return std::chrono::duration<double, std::milli>{end - start}.count();
}
