#include <steps/opencl.hpp>

// The program holds increment(__global int* values, const uint first). Each work-item adds 1 to
// values[first + get_global_id(0)].
void launch_chunks(cl::CommandQueue& queue, const cl::Program& program, const cl::Buffer& values,
                   std::size_t size, std::size_t chunks) {
    cl::KernelFunctor<cl::Buffer, cl_uint> increment{program, "increment"};
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
        const std::size_t first = chunk * size / chunks;
        const std::size_t end = (chunk + 1) * size / chunks;
        if (end > first) {
            increment(cl::EnqueueArgs{queue, cl::NDRange{end - first}}, values,
                      static_cast<cl_uint>(first));
        }
    }
}
