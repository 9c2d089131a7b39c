#include <steps/program.hpp>

#include "embedded_kernels.hpp"
#include "reduction.hpp"

namespace reduction {

float racy_sum(Lab& lab, const std::vector<float>& values) {
    cl::KernelFunctor<cl::Buffer, cl::Buffer> kernel{
        steps::build_program(lab.context, {kernels::racy}, lab.kernel_dir), "sum_racy"};

    const cl::Buffer input = lab.upload(values);
    const cl::Buffer total = lab.upload<float>({0.0F});
    kernel(cl::EnqueueArgs{lab.queue, cl::NDRange{values.size()}}, input, total);
    return lab.download<float>(total, 1).front();
}

}  // namespace reduction
