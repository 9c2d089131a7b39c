#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    // Gradients and means are about as large as `size`.
    const auto trial = [&](std::size_t count, float size, float rate) {
        const auto between = [&](float low, float high) {
            const Floats hundredths = trials.random.integers<float>(count, 0, 100);
            return tabulate<float>(
                count, [&](auto i) { return std::lerp(low, high, hundredths[i] / 100); });
        };
        const Floats weights = between(-1, 1);
        Floats gradients = between(-size, size);
        Floats means = between(-size, size);
        Floats squares = between(size * size / 4, size * size);
        if (count > 2) {
            means[1] = squares[1] = 0;  // As in the first training step.
            gradients[2] = 0;           // As when its neuron is switched off.
        }
        const Floats new_means =
            tabulate<float>(count, [&](auto i) { return 0.9F * means[i] + 0.1F * gradients[i]; });
        const Floats new_squares = tabulate<float>(count, [&](auto i) {
            return 0.99F * squares[i] + 0.01F * gradients[i] * gradients[i];
        });
        const Floats new_weights = tabulate<float>(count, [&](auto i) {
            return weights[i] - rate * new_means[i] / (std::sqrt(new_squares[i]) + 1e-8F);
        });
        trials.launch(
            {fmt::format("{} and gradients of up to {}", label(count), size),
             {count},
             {64},
             {within(in_out(weights, new_weights), 2e-6), input(gradients),
              within(in_out(means, new_means), 2e-6), within(in_out(squares, new_squares), 2e-6),
              value<cl_uint>(count), value<float>(rate)}});
    };
    trial(7, 1, 0.5F);
    trial(1, 2, 0.25F);
    trial(20, 0, 0.5F);
    trial(64, 1e-7F, 0.5F);
    trial(trials.large(131), 1, 0.02F);
}
