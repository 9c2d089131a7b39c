#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Ints values = count == 2
                                ? Ints(count, CL_INT_MIN)
                                : trials.numbers<cl_int>(count, -999, count == 64 ? 999 : -1);
        Ints largest(divide_up(count, 16), CL_INT_MIN);
        for (std::size_t i = 0; i < count; ++i) {
            largest[i / 16] = std::max(largest[i / 16], values[i]);
        }
        trials.launch({label(count),
                       {count},
                       {16},
                       {input(values), output(largest), value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    trial(128, Target{.global = 280, .method = Method::tree});
}
