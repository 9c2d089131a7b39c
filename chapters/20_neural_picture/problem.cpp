#include "problem.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <steps/random.hpp>

namespace neural_picture {
namespace {

/// From one slow wave to waves that repeat every few pixels. Each is rotated by the golden angle
/// from the one before, so that no two have nearly the same direction and length.
Floats spiral_of_frequencies(std::size_t pairs, float side) {
    Floats frequencies;
    for (std::size_t pair = 0; pair < pairs; ++pair) {
        const auto index = static_cast<float>(pair);
        const float frequency = std::pow(side / 3, index / static_cast<float>(pairs));
        frequencies.push_back(frequency * std::cos(2.4F * index));
        frequencies.push_back(frequency * std::sin(2.4F * index));
    }
    return frequencies;
}

}  // namespace

Problem::Problem(const steps::Image& picture, Sizes chosen, std::uint32_t seed)
    : sizes{chosen}, order(picture.width * picture.height) {
    steps::Random random{seed};
    // Not std::shuffle, whose result differs between standard libraries.
    std::iota(order.begin(), order.end(), 0);
    const std::vector<std::size_t> dice = random.integers<std::size_t>(pixels(), 0, 1 << 30);
    for (std::size_t i = 1; i < pixels(); ++i) {
        std::swap(order[i], order[dice[i] % (i + 1)]);
    }

    const auto side = static_cast<float>(std::max(picture.width, picture.height));
    for (const std::size_t pixel : order) {
        for (const std::size_t coordinate : {pixel % picture.width, pixel / picture.width}) {
            places.push_back(static_cast<float>(coordinate) / side);
        }
        for (std::size_t channel = 0; channel < 3; ++channel) {
            const std::size_t at = picture.channels == 1 ? pixel : 3 * pixel + channel;
            colours.push_back(static_cast<float>(picture.pixels[at]) / 255);
        }
        colours.push_back(0);
    }
    frequencies = spiral_of_frequencies(sizes.neurons / 2, side);

    // Equal weights would stay equal for ever. A sum of more inputs needs smaller ones.
    const float limit = 1 / std::sqrt(static_cast<float>(sizes.neurons));
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        weights[layer] = random.floats(sizes.weights(layer), -limit, limit);
    }
}

steps::Image to_image(const Floats& colours, const Problem& problem, std::size_t width) {
    steps::Image image{width, problem.pixels() / width, 3, {}, {}};
    image.pixels.resize(problem.pixels() * 3);
    for (std::size_t row = 0; row < problem.pixels(); ++row) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            // Unlike std::clamp, these turn a NaN into a number.
            const float value = std::fmin(std::fmax(colours[row * channels + channel], 0.0F), 1.0F);
            image.pixels[problem.order[row] * 3 + channel] =
                static_cast<std::uint8_t>(std::lround(value * 255));
        }
    }
    return image;
}

double psnr(const steps::Image& got, const steps::Image& wanted) {
    double squares = 0;
    for (std::size_t i = 0; i < got.pixels.size(); ++i) {
        const double error = (got.pixels[i] - wanted.pixels[i]) / 255.0;
        squares += error * error;
    }
    return -10 * std::log10(std::max(squares / static_cast<double>(got.pixels.size()), 1e-10));
}

}  // namespace neural_picture
