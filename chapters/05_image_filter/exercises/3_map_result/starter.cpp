#include <vector>

#include <steps/opencl.hpp>

// The program holds invert(__global uchar* pixels), and `buffer` holds `count` pixels.
std::vector<cl_uchar> map_result(cl::CommandQueue& queue, const cl::Program& program,
                                 const cl::Buffer& buffer, std::size_t count) {
    cl::KernelFunctor<cl::Buffer> invert{program, "invert"};
    invert(cl::EnqueueArgs{queue, cl::NDRange{count}}, buffer);

    std::vector<cl_uchar> pixels(count);
    // TODO
    return pixels;
}
