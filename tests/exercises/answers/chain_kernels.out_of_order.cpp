// Fails with: no event orders the two
#include <vector>

#include <steps/error.hpp>
#include <steps/opencl.hpp>
#include <steps/sizes.hpp>

// The program holds two kernels. Neither has a bounds check, so do not round the range up.
//     add(__global const int* a, __global const int* b, __global int* sum)
//     square(__global const int* in, __global int* out)
std::vector<cl_int> chain_kernels(const cl::Context& context, cl::CommandQueue& queue,
                                  const cl::Program& program, const std::vector<cl_int>& a,
                                  const std::vector<cl_int>& b) {
    const std::size_t bytes = steps::size_in_bytes(a);
    const cl::Buffer a_buffer{context, CL_MEM_READ_ONLY, bytes};
    const cl::Buffer b_buffer{context, CL_MEM_READ_ONLY, bytes};
    const cl::Buffer result_buffer{context, CL_MEM_WRITE_ONLY, bytes};
    queue.enqueueWriteBuffer(a_buffer, CL_TRUE, 0, bytes, a.data());
    queue.enqueueWriteBuffer(b_buffer, CL_TRUE, 0, bytes, b.data());

    const cl::Buffer sum_buffer{context, CL_MEM_READ_WRITE, bytes};
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer> add{program, "add"};
    cl::KernelFunctor<cl::Buffer, cl::Buffer> square{program, "square"};
    cl::CommandQueue loose{context, queue.getInfo<CL_QUEUE_DEVICE>(), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE};
    const cl::EnqueueArgs launch{loose, cl::NDRange{a.size()}};
    add(launch, a_buffer, b_buffer, sum_buffer);
    square(launch, sum_buffer, result_buffer);  // No event orders this after `add`.
    loose.finish();
    std::vector<cl_int> result(a.size());
    queue.enqueueReadBuffer(result_buffer, CL_TRUE, 0, bytes, result.data());
    return result;
}
