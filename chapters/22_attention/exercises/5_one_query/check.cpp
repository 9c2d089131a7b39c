#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    constexpr std::size_t size = 16;
    // Every score is near `offset`, except that the token `best`, if there is one, has 300 more.
    const auto trial = [&](std::size_t tokens, float offset, std::optional<std::size_t> best = {},
                           std::optional<TimeTarget> time = {}) {
        Floats query = halved(halved(trials.digits<float>(size)));
        Floats keys = halved(halved(trials.digits<float>(tokens * size)));
        const Floats values = trials.digits<float>(tokens * size);
        query[0] = 4;
        for (std::size_t token = 0; token < tokens; ++token) {
            keys[token * size] = offset + (token == best ? 300.0F : 0.0F);
        }

        const Numbers scores = tabulate<double>(tokens, [&](std::size_t token) {
            return std::inner_product(query.begin(), query.end(), &keys[token * size], 0.0) / 4;
        });
        const double largest = *std::max_element(scores.begin(), scores.end());
        const Floats out = tabulate<float>(size, [&](std::size_t d) {
            double sum = 0;
            double total = 0;
            for (std::size_t token = 0; token < tokens; ++token) {
                sum += std::exp(scores[token] - largest) * values[token * size + d];
                total += std::exp(scores[token] - largest);
            }
            return static_cast<float>(sum / total);
        });
        trials.plan({fmt::format("{} tokens with scores near {}{}", tokens, offset,
                                 best ? fmt::format(", but far higher for token {}", *best) : ""),
                     {input(query), varied(input(keys)), varied(input(values)),
                      within(output(out), 2e-4), value<cl_uint>(tokens)},
                     time});
    };
    trial(3, 0);
    trial(1, -200);
    trial(64, 200);
    trial(131, -200);
    trial(70, 0, 0);
    trial(1031, 0, 1030);
    trial(4000, 0, {}, TimeTarget{.microseconds = 40});
}
