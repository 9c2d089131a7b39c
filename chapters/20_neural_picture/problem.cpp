#include "problem.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <steps/random.hpp>

namespace neural_picture {
namespace {

/// From one slow wave to waves that repeat every few pixels. Each is turned by the golden angle
/// from the one before, so that no two have nearly the same direction and length.
Floats spiral_of_frequencies(std::size_t pairs, float side) {
    Floats frequencies;
    for (std::size_t pair = 0; pair < pairs; ++pair) {
        const auto turn = static_cast<float>(pair);
        const float half_turns = std::pow(side / 3, turn / static_cast<float>(pairs));
        frequencies.push_back(half_turns * std::cos(2.4F * turn));
        frequencies.push_back(half_turns * std::sin(2.4F * turn));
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

}  // namespace neural_picture
