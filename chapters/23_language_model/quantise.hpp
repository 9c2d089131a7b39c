// Weights in 8 bits. Each block of 32 weights shares one 16-bit scale: 8.5 bits for a weight.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model.hpp"

namespace language_model {

/// How a transformer keeps its matrices on the device. The norms' gains always keep 16 bits.
enum class Bits { sixteen, eight };

inline constexpr std::size_t block_size = 32;

/// Weight i is `weights[i] * to_float(scales[i / block_size])`.
struct QuantisedMatrix {
    std::size_t rows = 0;
    std::size_t cols = 0;
    std::vector<std::int8_t> weights;  ///< From -127 to 127.
    std::vector<Bfloat16> scales;
};

/// Rounds each weight to the nearest multiple of its block's scale.
QuantisedMatrix quantise(const Matrix& matrix);

/// The values that a device computes with, if it keeps `matrix` in so many bits.
std::vector<float> to_floats(const Matrix& matrix, Bits bits);

}  // namespace language_model
