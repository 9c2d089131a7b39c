#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    constexpr cl_uint nothing = 0;
    constexpr cl_uint total = 1;
    constexpr cl_uint prefix = 2;
    const auto trial = [&](std::size_t tiles, std::optional<Target> target) {
        const Uints values = trials.numbers<cl_uint>(4 * tiles, 0, 1);
        const Uints totals = tile_sums(values, 4);
        Uints kinds = trials.random.integers<cl_uint>(tiles, nothing, total);
        Uints sums(tiles);
        Uints offsets(tiles);
        cl_uint so_far = 0;
        for (std::size_t i = 0; i < tiles; ++i) {
            offsets[i] = so_far;
            so_far += totals[i];
            kinds[i] = i % 11 == 3 || i % 7 == 5 ? prefix : kinds[i];
            sums[i] = kinds[i] == prefix ? so_far : kinds[i] == total ? totals[i] : 999;
        }
        trials.launch(
            {label(tiles),
             {tiles},
             any_group(tiles),
             {input(values), input(kinds), input(sums), output(offsets), value<cl_uint>(tiles)},
             target});
    };
    for (const std::size_t tiles : trials.lengths()) {
        trial(tiles, {});
    }
    trial(128, Target{.global = 1900, .global_bytes = 7600});
}
