#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    // Every score is near `offset`, which the softmax must cancel.
    const auto trial = [&](std::size_t tokens, std::size_t window, float offset,
                           std::optional<Target> target = {}) {
        constexpr std::size_t size = 4;
        Floats queries = halved(halved(trials.digits<float>(tokens * size)));
        Floats keys = halved(halved(trials.digits<float>(tokens * size)));
        const Floats values = trials.digits<float>(tokens * size);
        for (std::size_t token = 0; offset != 0 && token < tokens; ++token) {
            queries[token * size] = 2;
            keys[token * size] = offset;
        }
        const Floats out = tabulate<float>({tokens, size}, [&](std::size_t token, std::size_t d) {
            double sum = 0;
            double total = 0;
            for (std::size_t other = token - std::min(token, window - 1); other <= token; ++other) {
                const float* query = &queries[token * size];
                const double dot =
                    std::inner_product(query, query + size, &keys[other * size], 0.0);
                const double power = std::exp(dot / 2 - offset);
                sum += power * values[other * size + d];
                total += power;
            }
            return static_cast<float>(sum / total);
        });
        trials.launch(
            {fmt::format("{} tokens, a window of {} and scores near {}", tokens, window, offset),
             {tokens},
             {16},
             {input(queries), input(keys), input(values), within(output(out, size), 1e-3),
              value<cl_uint>(tokens), value<cl_uint>(window)},
             target});
    };
    trial(4, 2, 0);
    trial(1, 1, 0);
    trial(19, 1, 0);
    trial(32, 5, 200);
    trial(21, 3, -200);
    trial(37, 18, 0);
    trial(19, 70'000, 0);
    trial(trials.large(35), 2, 0);
    // Each query may load 20 vectors. A group that loads every earlier tile needs 28 for each.
    trial(400, 6, 0, Target{.global_bytes = 400 * 20 * 16});
}
