// Fails with: Not parallel
#include <numeric>
#include <vector>

#include <steps/device.hpp>
#include <steps/opencl.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>

constexpr const char* source = R"(
__kernel void partial_sums(__global const int* a, __global const int* b, const uint count,
                           __global int* totals, __local int* sums) {
    if (get_local_id(0)==0) { int s=0; if (get_group_id(0)==0) for (uint i=0;i<count;++i) s+=a[i]*b[i]; totals[get_group_id(0)]=s; }
})";

cl_int dot_product(const cl::Device& device, const std::vector<cl_int>& a,
                   const std::vector<cl_int>& b) {
    const cl::Context context{device};
    cl::CommandQueue queue{context, device};
    const cl::Program program = steps::build_program(context, {{"partial_sums", source}});
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl::Buffer, cl::LocalSpaceArg> partial_sums{
        program, "partial_sums"};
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
