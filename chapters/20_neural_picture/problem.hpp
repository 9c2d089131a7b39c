// What a network is to learn, and the random weights that it starts from.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <steps/image.hpp>

namespace neural_picture {

using Floats = std::vector<float>;

inline constexpr std::size_t layer_count = 3;

/// Red, green, blue and a spare 0, so that a colour is one float4.
inline constexpr std::size_t channels = 4;

struct Sizes {
    std::size_t neurons = 64;  ///< In each layer but the last, and the waves too. A multiple of 4.
    std::size_t batch = 1024;  ///< The pixels of one step.

    /// Every layer has `neurons` inputs, and this many outputs.
    std::size_t outputs(std::size_t layer) const {
        return layer + 1 < layer_count ? neurons : channels;
    }

    /// A row of weights for each input, and then a row of biases.
    std::size_t weights(std::size_t layer) const { return (neurons + 1) * outputs(layer); }
};

/// The pixels are shuffled, so that any run of rows is a fair sample of the picture.
struct Problem {
    /// `picture` is grey or RGB.
    Problem(const steps::Image& picture, Sizes chosen, std::uint32_t seed);

    Sizes sizes;
    std::vector<std::size_t> order;  ///< For each row, which pixel of the picture it is.
    Floats places;                   ///< For each row, x and y. The longer side goes from 0 to 1.
    Floats colours;                  ///< For each row, its channels, from 0 to 1.
    Floats frequencies;              ///< For each pair of waves, its half turns along x and y.
    std::array<Floats, layer_count> weights;

    std::size_t pixels() const { return order.size(); }
};

}  // namespace neural_picture
