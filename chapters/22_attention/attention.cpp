#include "attention.hpp"

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>

#include "embedded_kernels.hpp"

namespace attention {
namespace {

constexpr std::size_t wanted_group = 64;

cl::Buffer make_scores(const steps::Lab& lab, const Shape& shape) {
    check_shape(shape);
    const std::uint64_t bytes = shape.count() * sizeof(float);
    const std::size_t scores = steps::element_count(shape.heads * shape.tokens, shape.tokens);
    steps::require_room(lab.device, {bytes, bytes, bytes, bytes, scores * sizeof(float)});
    return lab.output<float>(scores, "scores");
}

/// With tiles of 16 keys, or of fewer if the device has little local memory.
cl::Kernel build_fused(const steps::Lab& lab, const Shape& shape) {
    check_shape(shape);
    const std::uint64_t room = lab.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    const std::uint64_t key_and_value = 2 * shape.head_size * sizeof(float);
    const std::uint64_t tile = std::clamp<std::uint64_t>(room / key_and_value, 1, 16);
    const std::string options = fmt::format("-D HEAD_SIZE={} -D TILE={}", shape.head_size, tile);
    return {lab.build({kernels::fused}, options), "fused_attention"};
}

}  // namespace

void check_shape(const Shape& shape) {
    if (shape.head_size > max_head_size) {
        throw steps::InputError{
            fmt::format("the head size is above the limit of {}", max_head_size)};
    }
    // Divide to test, since the product itself could wrap around.
    if (shape.heads == 0 || shape.tokens == 0 || shape.head_size == 0 ||
        shape.heads > steps::max_elements / shape.tokens / shape.head_size) {
        throw steps::InputError{
            fmt::format("heads x tokens x head size is outside the limit of 1 to {} floats",
                        steps::max_elements)};
    }
}

double Shape::operations() const {
    // The average query has (tokens + 1) / 2 keys, and each product multiplies and adds.
    return 4 * static_cast<double>(count()) * static_cast<double>(tokens + 1) / 2;
}

cl::Event softmax(const steps::Lab& lab, const cl::Buffer& scores, std::size_t rows,
                  std::size_t cols) {
    cl::KernelFunctor<cl::Buffer, cl_uint, cl::LocalSpaceArg> kernel{lab.build({kernels::softmax}),
                                                                     "softmax_rows"};
    const std::size_t group = steps::group_size(kernel.getKernel(), lab.device, wanted_group);
    return kernel(cl::EnqueueArgs{lab.queue, cl::NDRange{rows * group}, cl::NDRange{group}}, scores,
                  static_cast<cl_uint>(cols), cl::Local(group * sizeof(float)));
}

cl::Event rms_norm(const steps::Lab& lab, const cl::Buffer& in, const cl::Buffer& gains,
                   const cl::Buffer& out, std::size_t rows, std::size_t cols) {
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint, cl_float, cl::LocalSpaceArg>
        kernel{lab.build({kernels::rms_norm}), "rms_norm"};
    const std::size_t group = steps::group_size(kernel.getKernel(), lab.device, wanted_group);
    return kernel(cl::EnqueueArgs{lab.queue, cl::NDRange{rows * group}, cl::NDRange{group}}, in,
                  gains, out, static_cast<cl_uint>(cols), epsilon,
                  cl::Local(group * sizeof(float)));
}

ThreeKernels::ThreeKernels(const steps::Lab& lab, const Shape& shape)
    : lab_{lab},
      shape_{shape},
      scores_{make_scores(lab, shape)},
      attention_scores_{lab.build({kernels::scores}), "attention_scores"},
      weighted_values_{lab.build({kernels::weighted_values}), "weighted_values"},
      group_{std::min(steps::group_size(attention_scores_.getKernel(), lab.device, wanted_group),
                      steps::group_size(weighted_values_.getKernel(), lab.device, wanted_group))} {}

std::vector<cl::Event> ThreeKernels::enqueue(const cl::Buffer& queries, const cl::Buffer& keys,
                                             const cl::Buffer& values, const cl::Buffer& out) {
    const auto tokens = static_cast<cl_uint>(shape_.tokens);
    const auto head_size = static_cast<cl_uint>(shape_.head_size);
    const cl::NDRange group{group_, 1, 1};
    const cl::NDRange each_score{steps::round_up(tokens, group_), tokens, shape_.heads};
    const cl::NDRange each_output{steps::round_up(head_size, group_), tokens, shape_.heads};

    const cl::Event first = attention_scores_(cl::EnqueueArgs{lab_.queue, each_score, group},
                                              queries, keys, scores_, tokens, head_size);
    const cl::Event second = softmax(lab_, scores_, shape_.heads * tokens, tokens);
    const cl::Event third = weighted_values_(cl::EnqueueArgs{lab_.queue, each_output, group},
                                             scores_, values, out, tokens, head_size);
    return {first, second, third};
}

Fused::Fused(const steps::Lab& lab, const Shape& shape)
    : lab_{lab},
      shape_{shape},
      fused_attention_{build_fused(lab, shape)},
      group_{steps::group_size(fused_attention_.getKernel(), lab.device, wanted_group)} {}

cl::Event Fused::enqueue(const cl::Buffer& queries, const cl::Buffer& keys,
                         const cl::Buffer& values, const cl::Buffer& out) {
    const cl::NDRange each_query{steps::round_up(shape_.tokens, group_), shape_.heads};
    return fused_attention_(cl::EnqueueArgs{lab_.queue, each_query, cl::NDRange{group_, 1}},
                            queries, keys, values, out, static_cast<cl_uint>(shape_.tokens));
}

}  // namespace attention
