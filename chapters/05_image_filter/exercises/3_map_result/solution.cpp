#include <vector>

#include <steps/opencl.hpp>

// The kernel's arguments are set already: it writes `count` pixels to `buffer`.
std::vector<cl_uchar> map_result(cl::CommandQueue& queue, const cl::Kernel& kernel,
                                 const cl::Buffer& buffer, std::size_t count) {
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange{count});

    std::vector<cl_uchar> pixels(count);
    void* mapped = queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, 0, count);
    const auto* first = static_cast<const cl_uchar*>(mapped);
    pixels.assign(first, first + count);
    queue.enqueueUnmapMemObject(buffer, mapped);
    return pixels;
}
