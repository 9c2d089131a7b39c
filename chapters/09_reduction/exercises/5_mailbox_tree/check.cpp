#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Uints values = trials.numbers<cl_uint>(count, 1, 5);
        const Uints empty(count, 0xFFFF'FFFF);
        trials.launch({label(count),
                       {count},
                       {16},
                       {input(values), in_out(empty, empty), output(tile_sums(values, count)),
                        value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    trials.reverse_order();
    trial(37, {});
    trial(128, Target{.global = 700});
}
