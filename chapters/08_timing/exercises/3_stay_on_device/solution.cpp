#include <vector>

#include <steps/opencl.hpp>
#include <steps/sizes.hpp>

// The kernel is mix_left(__global const int* in, __global int* out), with a work-item for each
// element. It reads its neighbour's element too, so `in` and `out` must be two buffers.
std::vector<cl_int> stay_on_device(const cl::Context& context, cl::CommandQueue& queue,
                                   const cl::Kernel& kernel, std::vector<cl_int> values,
                                   int rounds) {
    const std::size_t bytes = steps::size_in_bytes(values);
    cl::Buffer in{context, CL_MEM_READ_WRITE, bytes};
    cl::Buffer out{context, CL_MEM_READ_WRITE, bytes};
    cl::KernelFunctor<cl::Buffer, cl::Buffer> mix_left{kernel};

    queue.enqueueWriteBuffer(in, CL_TRUE, 0, bytes, values.data());
    for (int round = 0; round < rounds; ++round) {
        mix_left(cl::EnqueueArgs{queue, cl::NDRange{values.size()}}, in, out);
        std::swap(in, out);  // Only the handles change places.
    }
    queue.enqueueReadBuffer(in, CL_TRUE, 0, bytes, values.data());
    return values;
}
