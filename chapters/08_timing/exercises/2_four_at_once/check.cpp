#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Floats in = halved(trials.numbers<float>(count));
        const Floats out = tabulate<float>(count, [&](auto i) { return 2 * in[i]; });
        trials.launch({label(count),
                       {divide_up(count, 4)},
                       any_group(count),
                       {input(in), output(out), value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    trial(4 * trials.large(5) + 2, {});
    trial(403, Target{.global = 220});
}
