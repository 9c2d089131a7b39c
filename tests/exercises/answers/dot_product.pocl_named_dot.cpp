// Fails with: dot is a built-in function
#include <numeric>
#include <vector>

#include <steps/device.hpp>
#include <steps/opencl.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>

constexpr const char* source = R"(
__kernel void dot(__global const int* a, __global const int* b, const uint count,
                           __global int* totals, __local int* sums) {
    const size_t me = get_local_id(0);
    int mine = 0;
    for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) {
        mine += a[i] * b[i];
    }
    sums[me] = mine;
    for (size_t reach = get_local_size(0) / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < reach) {
            sums[me] += sums[me + reach];
        }
    }
    if (me == 0) {
        totals[get_group_id(0)] = sums[0];
    }
})";

cl_int dot_product(const cl::Device& device, const std::vector<cl_int>& a,
                   const std::vector<cl_int>& b) {
    const cl::Context context{device};
    cl::CommandQueue queue{context, device};
    const cl::Program program = steps::build_program(context, {{"partial_sums", source}});
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl::Buffer, cl::LocalSpaceArg> partial_sums{
        program, "dot"};
    const std::size_t group = steps::group_size(partial_sums.getKernel(), device, 64);

    std::vector<cl_int> totals(steps::divide_up(a.size(), 8 * group));  // Eight to a work-item.
    const std::size_t bytes = steps::size_in_bytes(a);
    const cl::Buffer a_buffer{context, CL_MEM_READ_ONLY, bytes};
    const cl::Buffer b_buffer{context, CL_MEM_READ_ONLY, bytes};
    const cl::Buffer total_buffer{context, CL_MEM_WRITE_ONLY, steps::size_in_bytes(totals)};
    queue.enqueueWriteBuffer(a_buffer, CL_TRUE, 0, bytes, a.data());
    queue.enqueueWriteBuffer(b_buffer, CL_TRUE, 0, bytes, b.data());

    partial_sums(cl::EnqueueArgs{queue, cl::NDRange{totals.size() * group}, cl::NDRange{group}},
                 a_buffer, b_buffer, static_cast<cl_uint>(a.size()), total_buffer,
                 cl::Local(group * sizeof(cl_int)));
    queue.enqueueReadBuffer(total_buffer, CL_TRUE, 0, steps::size_in_bytes(totals), totals.data());
    return std::accumulate(totals.begin(), totals.end(), 0);
}
