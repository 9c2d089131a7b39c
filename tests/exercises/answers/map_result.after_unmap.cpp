// Fails with: Used after the unmap
#include <vector>

#include <steps/opencl.hpp>

// The program holds invert(__global uchar* pixels), and `buffer` holds `count` pixels.
std::vector<cl_uchar> map_result(cl::CommandQueue& queue, const cl::Program& program,
                                 const cl::Buffer& buffer, std::size_t count) {
    cl::KernelFunctor<cl::Buffer> invert{program, "invert"};
    invert(cl::EnqueueArgs{queue, cl::NDRange{count}}, buffer);

    std::vector<cl_uchar> pixels(count);
    void* mapped = queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, 0, count);
    const auto* first = static_cast<const cl_uchar*>(mapped);
    queue.enqueueUnmapMemObject(buffer, mapped);
    queue.finish();
    pixels.assign(first, first + count);  // The pointer is no longer valid.
    return pixels;
}
