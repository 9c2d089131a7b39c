#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const std::size_t group = any_group(count)[0];
        const Ints in = trials.numbers<cl_int>(count, 0, 99);
        const Ints out =
            tabulate<cl_int>(count, [&](auto i) { return in[i] - in[i / group * group]; });
        trials.launch({label(count),
                       {count},
                       {group},
                       {input(in), output(out), value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    trial(128, Target{.global = 400, .method = Method::local_memory});
}
