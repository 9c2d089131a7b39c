#include "model.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include <steps/error.hpp>
#include <steps/random.hpp>

namespace language_model {
namespace {

void require_multiple(const std::string& name, std::size_t size, std::size_t factor) {
    if (size == 0) {
        throw steps::InputError{"the model's " + name + " is 0"};
    }
    if (size % factor != 0) {
        throw steps::InputError{"the model's " + name + " is " + std::to_string(size) +
                                ", but the kernels need a multiple of " + std::to_string(factor)};
    }
}

std::vector<Bfloat16> random_weights(steps::Random& random, std::size_t count, float low,
                                     float high) {
    std::vector<Bfloat16> weights(count);
    std::ranges::transform(random.floats(count, low, high), weights.begin(), to_bfloat16);
    return weights;
}

}  // namespace

void check_config(const Config& config) {
    require_multiple("number of layers", config.layers, 1);
    require_multiple("vocabulary", config.vocabulary, 1);
    require_multiple("context", config.context, 1);
    require_multiple("width", config.width, 32);
    require_multiple("feed-forward width", config.feed_forward_width, 32);
    require_multiple("head size", config.head_size, 16);
    require_multiple("number of key-value heads", config.key_value_heads, 1);
    require_multiple("number of heads", config.heads, config.key_value_heads);
    require_multiple("number of heads times the head size", config.query_width(), 32);
}

double rope_angle(const Config& config, std::size_t position, std::size_t pair) {
    const double exponent = 2 * static_cast<double>(pair) / static_cast<double>(config.head_size);
    return static_cast<double>(position) / std::pow(double{config.rope_theta}, exponent);
}

Model seeded_model(const Config& config, std::uint32_t seed) {
    check_config(config);
    steps::Random random{seed};
    const auto matrix = [&](std::size_t rows, std::size_t cols) {
        // With this limit, a product's outputs are about as large as its inputs.
        const float limit = std::sqrt(3.0F / static_cast<float>(cols));
        return Matrix{rows, cols, random_weights(random, rows * cols, -limit, limit)};
    };
    const auto norm = [&] { return random_weights(random, config.width, 0.5F, 1.5F); };

    const std::size_t width = config.width;
    const std::size_t inner = config.feed_forward_width;
    Model model{config, matrix(config.vocabulary, width), {}, norm()};
    for (std::size_t i = 0; i < config.layers; ++i) {
        model.layers.push_back(
            {norm(), matrix(config.query_width(), width), matrix(config.key_width(), width),
             matrix(config.key_width(), width), matrix(width, config.query_width()), norm(),
             matrix(inner, width), matrix(inner, width), matrix(width, inner)});
    }
    return model;
}

}  // namespace language_model
