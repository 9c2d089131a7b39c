#include "cpu_shapes.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/sizes.hpp>

namespace language_model::tuned {
namespace {

/// The most that any kernel takes: a tile, or the two numbers of choose_token.
std::size_t local_bytes(const Shape& shape, const Config& config) {
    const std::size_t for_token = std::max(config.width + shape.slice, config.query_width());
    return (shape.tokens * for_token + 2) * sizeof(float);
}

}  // namespace

Shape shape_for_one_token(const Hardware& hardware, const Config& config) {
    const std::size_t cores = hardware.units;
    const std::size_t native =
        std::bit_floor(std::clamp<std::size_t>(hardware.vector_width, 4, 16));
    const std::size_t lanes = std::gcd(native, config.head_size / 2);
    Shape shape{
        .lanes = lanes,
        // AVX-512 has 32 registers, and the others may have only 16.
        .key_run = std::gcd(lanes * (native == 16 ? 4 : 2), config.head_size),
        .slice = steps::round_up(steps::divide_up(config.feed_forward_width, 2 * cores), 32),
        .rows = std::min<std::size_t>(config.heads / config.key_value_heads, 6),
        .groups = 4 * cores,
        .pieces = cores};
    while (local_bytes(shape, config) > hardware.local_bytes && shape.slice > 32) {
        shape.slice -= 32;
    }
    if (local_bytes(shape, config) > hardware.local_bytes) {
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
    // Two sums for each token, or key_run / lanes for each row, fill most of the registers.
    shape.tokens = hardware.vector_width >= 16 ? 12 : 6;
    shape.rows = 6;
    shape.groups *= 4;
    while (local_bytes(shape, config) > hardware.local_bytes && shape.tokens > 1) {
        shape.tokens /= 2;
    }
    return shape.tokens > 1 ? shape : one;
}

}  // namespace language_model::tuned
