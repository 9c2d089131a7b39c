#include "timing.hpp"

#include <steps/device.hpp>

#include "embedded_kernels.hpp"

namespace timing {

Kernels::Kernels(const steps::Lab& lab)
    : queue_{lab.queue},
      program_{lab.build({kernels::add, kernels::add4, kernels::copy4, kernels::rotate4,
                          kernels::search4, kernels::multiply_add, kernels::blur})} {
    for (const cl::Kernel& kernel :
         {add_.getKernel(), add4_.getKernel(), copy4_.getKernel(), rotate4_.getKernel(),
          search4_.getKernel(), multiply_add_.getKernel(), blur_.getKernel()}) {
        group_ = steps::group_size(kernel, lab.device, group_);
    }
}

cl::EnqueueArgs Kernels::over(std::size_t items) {
    return {queue_, cl::NDRange{steps::round_up(items, group_)}, cl::NDRange{group_}};
}

cl::Event Kernels::add(const Buffer& a, const Buffer& b, const Buffer& sum, std::size_t count) {
    return add_(over(count), a, b, sum, static_cast<cl_uint>(count));
}

cl::Event Kernels::add4(const Buffer& a, const Buffer& b, const Buffer& sum, std::size_t count) {
    return add4_(over(steps::divide_up(count, 4)), a, b, sum, static_cast<cl_uint>(count));
}

cl::Event Kernels::copy4(const Buffer& from, const Buffer& to, std::size_t count) {
    return copy4_(over(steps::divide_up(count, 4)), from, to, static_cast<cl_uint>(count));
}

cl::Event Kernels::rotate4(const Buffer& a, const Buffer& b, const Buffer& c, std::size_t count) {
    return rotate4_(over(count / 4), a, b, c, static_cast<cl_uint>(count / 4));
}

cl::Event Kernels::search4(const Buffer& a, const Buffer& b, const Buffer& c, std::size_t count,
                           const Buffer& place) {
    return search4_(over(count / 4), a, b, c, static_cast<cl_uint>(count / 4), place);
}

cl::Event Kernels::multiply_add(const Buffer& in, const Buffer& out, std::size_t count,
                                std::size_t repeats) {
    const std::size_t blocks = steps::divide_up(count, block);
    return multiply_add_(over(blocks), in, out, static_cast<cl_uint>(blocks),
                         static_cast<cl_uint>(repeats), 1.0F, 1.0F);
}

cl::Event Kernels::blur(const Buffer& in, const Buffer& out, std::size_t count) {
    return blur_(over(count), in, out, static_cast<cl_uint>(count));
}

}  // namespace timing
