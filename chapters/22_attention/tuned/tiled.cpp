#include "tiled.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>
#include <string>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"

namespace attention::tuned {
namespace {

/// The size of the struct Tiles in gpu_patches.cl.
std::size_t tile_bytes(std::size_t queries, std::size_t head_size) {
    const std::size_t width = head_size / 4;
    const std::size_t keys = 8 * (head_size + 1);
    const std::size_t values = 32 * width;
    const std::size_t exchange = queries * 10;
    return (queries * (width + 1) + keys + values + exchange) * sizeof(cl_float4);
}

std::optional<Plan> plan_for_gpu(const steps::Lab& lab, const Shape& shape) {
    constexpr std::size_t items = 64;
    if (shape.head_size % 32 != 0 || steps::group_size(lab.device, items) < items) {
        return {};
    }
    const std::size_t enough_groups = 4 * lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    // The sums of a patch should not take more than 64 registers.
    for (std::size_t patch_rows = shape.head_size <= 64 ? 8 : 4; patch_rows >= 2; patch_rows /= 2) {
        const std::size_t queries = 8 * patch_rows;
        const std::size_t groups = shape.heads * steps::divide_up(shape.tokens, queries);
        // Large patches need fewer loads, but small ones make more groups, and shorter ones.
        if ((groups < enough_groups && patch_rows > 2) ||
            tile_bytes(queries, shape.head_size) > lab.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()) {
            continue;
        }
        const std::string options =
            fmt::format("-D HEAD_SIZE={} -D PATCH_ROWS={}", shape.head_size, patch_rows);
        const cl::Kernel kernel{lab.build({kernels::gpu_patches}, options), "attention_patches"};
        if (steps::kernel_fits(kernel, lab.device, items)) {
            return Plan{kernel, cl::NDRange{groups * items}, cl::NDRange{items}};
        }
    }
    return {};
}

Plan plan_for_cpu(const steps::Lab& lab, const Shape& shape) {
    const cl_uint native = lab.device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>();
    const std::size_t width = std::bit_floor(std::clamp<std::size_t>(native, 4, 16));
    // A patch takes 4 registers for each vector. AVX-512 has 32 registers, and AVX2 has 16.
    const std::size_t vectors = width == 16 ? 4 : 3;
    const std::string options = fmt::format("-D HEAD_SIZE={} -D VECTOR_WIDTH={} -D VECTORS={}",
                                            shape.head_size, width, vectors);
    const std::size_t pairs_of_tiles = steps::divide_up(shape.tokens, 2 * vectors * width);
    return {cl::Kernel{lab.build({kernels::cpu_vectors}, options), "attention_vectors"},
            cl::NDRange{pairs_of_tiles, shape.heads}, cl::NDRange{1, 1}};
}

}  // namespace

Processor processor_of(const cl::Device& device) {
    return steps::is_gpu(device) ? Processor::gpu : Processor::cpu;
}

Attention::Attention(const steps::Lab& lab, const Shape& shape)
    : Attention{lab, shape, processor_of(lab.device)} {}

Attention::Attention(const steps::Lab& lab, const Shape& shape, Processor processor)
    : queue_{lab.queue}, tokens_{static_cast<cl_uint>(shape.tokens)} {
    check_shape(shape);
    if (processor == Processor::cpu) {
        kernel_ = plan_for_cpu(lab, shape);
    } else if (const std::optional<Plan> plan = plan_for_gpu(lab, shape)) {
        kernel_ = *plan;
    } else {
        kernel_.emplace<Fused>(lab, shape);
    }
}

cl::Event Attention::enqueue(const cl::Buffer& queries, const cl::Buffer& keys,
                             const cl::Buffer& values, const cl::Buffer& out) {
    if (auto* plan = std::get_if<Plan>(&kernel_)) {
        return steps::launch(queue_, plan->kernel, plan->range, plan->group, queries, keys, values,
                             out, tokens_);
    }
    return std::get<Fused>(kernel_).enqueue(queries, keys, values, out);
}

}  // namespace attention::tuned
