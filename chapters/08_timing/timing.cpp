#include "timing.hpp"

#include <steps/device.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>

#include "embedded_kernels.hpp"

namespace timing {

Kernels::Kernels(const cl::Context& context, const cl::Device& device,
                 const std::filesystem::path& kernel_dir)
    : program_{steps::build_program(
          context,
          {kernels::add, kernels::add4, kernels::copy4, kernels::multiply_add, kernels::blur},
          kernel_dir)},
      add_{program_, "add"},
      add4_{program_, "add4"},
      copy4_{program_, "copy4"},
      multiply_add_{program_, "multiply_add"},
      blur_{program_, "blur"} {
    for (const cl::Kernel& kernel : {add_.getKernel(), add4_.getKernel(), copy4_.getKernel(),
                                     multiply_add_.getKernel(), blur_.getKernel()}) {
        group_ = steps::group_size(kernel, device, group_);
    }
}

cl::EnqueueArgs Kernels::over(cl::CommandQueue& queue, std::size_t items) const {
    return {queue, cl::NDRange{steps::round_up(items, group_)}, cl::NDRange{group_}};
}

cl::Event Kernels::add(cl::CommandQueue& queue, const cl::Buffer& a, const cl::Buffer& b,
                       const cl::Buffer& sum, std::size_t count) {
    return add_(over(queue, count), a, b, sum, static_cast<cl_uint>(count));
}

cl::Event Kernels::add4(cl::CommandQueue& queue, const cl::Buffer& a, const cl::Buffer& b,
                        const cl::Buffer& sum, std::size_t count) {
    return add4_(over(queue, steps::divide_up(count, 4)), a, b, sum, static_cast<cl_uint>(count));
}

cl::Event Kernels::copy4(cl::CommandQueue& queue, const cl::Buffer& from, const cl::Buffer& to,
                         std::size_t count) {
    return copy4_(over(queue, steps::divide_up(count, 4)), from, to, static_cast<cl_uint>(count));
}

cl::Event Kernels::multiply_add(cl::CommandQueue& queue, const cl::Buffer& in,
                                const cl::Buffer& out, std::size_t count, std::size_t repeats) {
    const std::size_t blocks = steps::divide_up(count, block);
    return multiply_add_(over(queue, blocks), in, out, static_cast<cl_uint>(blocks),
                         static_cast<cl_uint>(repeats), 1.0F, 1.0F);
}

cl::Event Kernels::blur(cl::CommandQueue& queue, const cl::Buffer& in, const cl::Buffer& out,
                        std::size_t count) {
    return blur_(over(queue, count), in, out, static_cast<cl_uint>(count));
}

}  // namespace timing
