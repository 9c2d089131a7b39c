#include <vector>

#include <steps/opencl.hpp>

// The kernel's arguments are set already: it writes `count` pixels to `buffer`.
std::vector<cl_uchar> map_result(cl::CommandQueue& queue, const cl::Kernel& kernel,
                                 const cl::Buffer& buffer, std::size_t count) {
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange{count});

    std::vector<cl_uchar> pixels(count);
    // TODO
    return pixels;
}
