#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Ints in = trials.numbers<cl_int>(count, 0, 99);
        trials.launch({label(count),
                       {divide_up(count, 8)},
                       {32},
                       {input(in), output(in), value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    trial(2048, Target{.sectors = 560, .active_lanes = 24});  // Each buffer is 256 sectors.
}
