// The data: a picture as the rows that a network learns from, and the weights that it starts with.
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
    std::size_t batch = 1024;  ///< The pixels of one training step.

    /// Every layer has `neurons` inputs, and this many outputs.
    std::size_t outputs(std::size_t layer) const {
        return layer + 1 < layer_count ? neurons : channels;
    }

    /// A row of weights for each input, and then a row of biases.
    std::size_t weights(std::size_t layer) const { return (neurons + 1) * outputs(layer); }
};

/// The pixels are shuffled, so that any range of rows is a random sample of the picture.
struct Problem {
    /// `picture` is grey or RGB.
    Problem(const steps::Image& picture, Sizes chosen, std::uint32_t seed);

    Sizes sizes;
    std::vector<std::size_t> order;  ///< For each row, which pixel of the picture it is.
    Floats places;                   ///< For each row, x and y. The longer side goes from 0 to 1.
    Floats colours;                  ///< For each row, its channels, from 0 to 1.
    Floats frequencies;              ///< For each pair of waves, fx and fy.
    std::array<Floats, layer_count> weights;

    std::size_t pixels() const { return order.size(); }
};

/// The built-in drawing: balloons over a lake at sunset, three quarters as tall as it is wide.
steps::Image draw_balloons(std::size_t width);

/// Puts the colours of a problem's shuffled rows back in their places, as RGB bytes.
steps::Image to_image(const Floats& colours, const Problem& problem, std::size_t width);

/// How near `got` is to `wanted`, in dB: the peak signal-to-noise ratio. Equal pictures get 100.
double psnr(const steps::Image& got, const steps::Image& wanted);

}  // namespace neural_picture
