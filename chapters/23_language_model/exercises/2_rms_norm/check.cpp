#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    std::size_t group = 32;
    const auto trial = [&](std::size_t tokens, std::size_t width4, float epsilon,
                           std::optional<Target> target = {}) {
        const Shape shape{tokens, 4 * width4};
        const Floats in = halved(trials.digits<float>(shape.count()));
        const Floats gains = halved(trials.digits<float>(shape.cols));
        const Floats squares = tile_sums(
            tabulate<float>(in.size(), [&](auto i) { return in[i] * in[i]; }), shape.cols);
        const Floats out = tabulate<float>(shape, [&](auto token, auto i) {
            const float mean = squares[token] / static_cast<float>(shape.cols);
            return in[token * shape.cols + i] / std::sqrt(mean + epsilon) * gains[i];
        });
        trials.launch(
            {fmt::format("{} tokens, width4 = {} and epsilon = {}", tokens, width4, epsilon),
             {tokens * group},
             {group},
             {as_float4s(input(in)), as_float4s(input(gains)),
              as_float4s(within(output(out, shape.cols), 1e-5)), value<cl_uint>(width4),
              value<float>(epsilon)},
             target});
    };
    trial(2, 1, 0.5F);
    trial(3, 37, 1e-5F);
    trial(1, trials.large(144), 2);
    trial(trials.large(10) / 2, 2, 1e-5F);
    trial(2, 64, 1e-5F, Target{.global = 2 * 64 * 6, .method = Method::local_memory});
    for (const std::size_t smaller : {4, 1}) {
        group = smaller;
        trials.define("GROUP", group);
        trial(2, 7, 0.5F);
    }
}
