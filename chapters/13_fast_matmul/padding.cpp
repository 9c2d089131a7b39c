#include <steps/device.hpp>

#include "ladder.hpp"

namespace fast_matmul {

std::optional<Copy> padded_copy(std::size_t rows, std::size_t cols, std::size_t padded_rows,
                                std::size_t padded_cols) {
    if (padded_rows == rows && padded_cols == cols) {
        return std::nullopt;
    }
    const auto pad = [=](const steps::Lab& lab, const cl::Program& program, const cl::Buffer& from,
                         const cl::Buffer& to) {
        cl::KernelFunctor<cl_uint, cl_uint, cl::Buffer, cl_uint, cl_uint, cl::Buffer> kernel{
            program, "pad"};
        const std::size_t vectors =
            padded_rows * padded_cols / 4;  // One float4 for each work-item.
        const std::size_t group = steps::group_size(kernel.getKernel(), lab.device, 256);
        const cl::EnqueueArgs launch{lab.queue, cl::NDRange{steps::round_up(vectors, group)},
                                     cl::NDRange{group}};
        return kernel(launch, static_cast<cl_uint>(rows), static_cast<cl_uint>(cols), from,
                      static_cast<cl_uint>(vectors), static_cast<cl_uint>(padded_cols / 4), to);
    };
    return Copy{padded_rows, padded_cols, pad};
}

}  // namespace fast_matmul
