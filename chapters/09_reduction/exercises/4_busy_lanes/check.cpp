#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Ints values = trials.numbers<cl_int>(count);
        trials.launch({label(count),
                       {count},
                       {256},
                       {input(values), output(tile_sums(values, 256)), value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : {std::size_t{37}, std::size_t{1}, trials.large(257)}) {
        trial(count, {});
    }
    trial(512, Target{.global = 530, .passes = 120, .active_lanes = 26, .method = Method::tree});
}
