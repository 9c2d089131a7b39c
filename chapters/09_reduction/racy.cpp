#include <steps/program.hpp>
#include <steps/sizes.hpp>

#include "embedded_kernels.hpp"
#include "reduction.hpp"

namespace reduction {

float racy_sum(cl::CommandQueue& queue, const std::vector<float>& values,
               const std::filesystem::path& kernel_dir) {
    const cl::Context context = queue.getInfo<CL_QUEUE_CONTEXT>();
    cl::KernelFunctor<cl::Buffer, cl::Buffer> kernel{
        steps::build_program(context, {kernels::racy}, kernel_dir), "sum_racy"};

    const cl::Buffer input{context, CL_MEM_READ_ONLY, steps::size_in_bytes(values)};
    queue.enqueueWriteBuffer(input, CL_TRUE, 0, steps::size_in_bytes(values), values.data());
    float sum = 0;
    const cl::Buffer total{context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, sizeof sum, &sum};

    kernel(cl::EnqueueArgs{queue, cl::NDRange{values.size()}}, input, total);
    queue.enqueueReadBuffer(total, CL_TRUE, 0, sizeof sum, &sum);
    return sum;
}

}  // namespace reduction
