#include "shapes.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/sizes.hpp>

namespace language_model::tuned {
namespace {

/// The most that any kernel takes: a tile, and a Pair or a little more for each work-item.
std::size_t local_bytes(const Shape& shape, const Config& config) {
    const std::size_t for_token = std::max(config.width + shape.slice, config.query_width());
    return (shape.tokens * for_token + shape.group * (2 * shape.lanes + 1)) * sizeof(float);
}

bool fits(const Shape& shape, const Hardware& hardware, const Config& config) {
    return local_bytes(shape, config) <= hardware.local_bytes &&
           shape.group <= hardware.largest_group;
}

/// A group's weights are few enough that all their loads can wait for memory together.
Shape gpu_shape(std::size_t units) {
    return {.group = 256,
            .team = 128,
            .inner_team = 32,
            .down_team = 2,
            .groups = 8 * units,
            .pieces = 16,
            .piece_multiple = 32};
}

Shape cpu_shape(const Hardware& hardware, const Config& config) {
    const std::size_t cores = hardware.units;
    const std::size_t native =
        std::bit_floor(std::clamp<std::size_t>(hardware.vector_width, 4, 16));
    const std::size_t lanes = std::gcd(native, config.head_size / 2);
    // AVX-512 has 32 registers, and the others may have only 16.
    const std::size_t key_run = std::gcd(lanes * (native == 16 ? 4 : 2), config.head_size);
    return {.lanes = lanes,
            .key_run = key_run,
            .slice = steps::round_up(steps::divide_up(config.feed_forward_width, 2 * cores), 32),
            .rows = std::min<std::size_t>(config.heads / config.key_value_heads, 6),
            .groups = 4 * cores,
            .pieces = cores,
            .piece_multiple = key_run};
}

}  // namespace

Hardware hardware_of(const cl::Device& device) {
    return {.is_gpu = steps::is_gpu(device),
            .units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
            .vector_width = device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>(),
            .largest_group = steps::group_size(device, 1024),
            .local_bytes = static_cast<std::size_t>(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>())};
}

Shape shape_for_one_token(const Hardware& hardware, const Config& config) {
    // On a GPU, each work-item of attention keeps a whole query in its registers.
    if (hardware.is_gpu && config.head_size <= 128 &&
        fits(gpu_shape(hardware.units), hardware, config)) {
        return gpu_shape(hardware.units);
    }
    Shape shape = cpu_shape(hardware, config);
    while (!fits(shape, hardware, config) && shape.slice > 32) {
        shape.slice -= 32;
    }
    if (!fits(shape, hardware, config)) {
        throw steps::Unsupported{fmt::format(
            "the tuned kernels need {} bytes of local memory for this model, and the device has {}",
            local_bytes(shape, config), hardware.local_bytes)};
    }
    return shape;
}

Shape shape_for_prompts(const Hardware& hardware, const Config& config) {
    const Shape one = shape_for_one_token(hardware, config);
    Shape shape = one;
    shape.pieces = 1;
    if (shape.group > 1) {
        shape.tokens = 8;
        shape.slice = 128;
        shape.team = shape.inner_team = 8;
        shape.down_team = 2;
    } else {
        // Two sums for each token, or key_run / lanes for each row, fill most of the registers.
        shape.tokens = hardware.vector_width >= 16 ? 12 : 6;
        shape.rows = 6;
        shape.groups *= 4;
    }
    while (!fits(shape, hardware, config) && shape.tokens > 1) {
        shape.tokens /= 2;
    }
    return shape.tokens > 1 ? shape : one;
}

// -w: without AVX-512, Clang warns about each function that takes a vector of 16 floats.
std::string build_options(const Shape& shape, const Config& config, Bits bits) {
    return fmt::format(
        "-w -D WIDTH={} -D INNER_WIDTH={} -D HEADS={} -D KEY_VALUE_HEADS={} -D HEAD_SIZE={} "
        "-D NORM_EPSILON={:e}f -D BITS={} -D GROUP={} -D LANES={} -D KEY_RUN={} -D TOKENS={} "
        "-D SLICE={} -D ROWS={} -D TEAM={} -D INNER_TEAM={} -D DOWN_TEAM={} -D LOADS_AT_ONCE={}",
        config.width, config.feed_forward_width, config.heads, config.key_value_heads,
        config.head_size, config.norm_epsilon, bits == Bits::sixteen ? 16 : 8, shape.group,
        shape.lanes, shape.key_run, shape.tokens, shape.slice, shape.rows, shape.team,
        shape.inner_team, shape.down_team, shape.group > 1 ? 16 : 1);
}

}  // namespace language_model::tuned
