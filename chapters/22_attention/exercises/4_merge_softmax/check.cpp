#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](const Floats& largest, std::size_t head_size) {
        const std::size_t parts = largest.size();
        Floats totals = halved(trials.random.integers<float>(parts, 2, 9));
        Floats sums = halved(trials.digits<float>(parts * head_size));
        for (std::size_t part = 0; part < parts; ++part) {
            if (std::isinf(largest[part])) {
                totals[part] = 0;
                std::fill_n(&sums[part * head_size], head_size, 0.0F);
            }
        }
        const double overall_largest = *std::max_element(largest.begin(), largest.end());
        const Floats out = tabulate<float>(head_size, [&](std::size_t d) {
            double total = 0;
            double sum = 0;
            for (std::size_t part = 0; part < parts; ++part) {
                const double correction = std::exp(largest[part] - overall_largest);
                total += totals[part] * correction;
                sum += sums[part * head_size + d] * correction;
            }
            return static_cast<float>(sum / total);
        });
        trials.launch({fmt::format("parts = {} and head_size = {}", parts, head_size),
                       {head_size},
                       any_group(head_size),
                       {input(largest), input(totals), input(sums), within(output(out), 1e-5),
                        value<cl_uint>(parts), value<cl_uint>(head_size)}});
    };
    constexpr float masked = -std::numeric_limits<float>::infinity();
    trial({1, 2}, 3);
    trial({-4e9F}, 1);
    trial({1001, 1003, 1002.5}, 47);
    trial({-1000, -1001, -999}, 64);
    trial({300, 0, 1}, 5);
    trial({0, 1, 300}, 17);
    trial({masked, masked, 2, masked, 1}, 16);
    trial(halved(trials.digits<float>(21)), 7);
    trial({0.5, 0}, trials.large());
}
