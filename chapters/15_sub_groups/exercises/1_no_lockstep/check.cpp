#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Ints values = trials.numbers<cl_int>(count, 1, 99);
        trials.launch({label(count),
                       {count},
                       {16},
                       {input(values), output(tile_sums(values, 16)), value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    trial(128, Target{.global = 280, .method = Method::tree});
}
