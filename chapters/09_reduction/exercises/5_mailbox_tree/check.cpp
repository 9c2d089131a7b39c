#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Uints values =
            trials.numbers<cl_uint>(count, count == 20 ? 0 : 1, count == 20 ? 1 : 5);
        const Uints empty(count, 0xFFFF'FFFF);
        trials.launch({label(count),
                       {count},
                       any_group(count),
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
    trials.interleave();
    trial(37, {});
}
