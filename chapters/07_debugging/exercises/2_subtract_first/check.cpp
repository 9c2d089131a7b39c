#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Ints in = trials.numbers<cl_int>(count, 0, 99);
        const Ints out = tabulate<cl_int>(count, [&](auto i) { return in[i] - in[i / 16 * 16]; });
        trials.launch(
            {label(count), {count}, {16}, {input(in), output(out), value<cl_uint>(count)}, target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    trial(128, Target{.global = 400, .method = Method::local_memory});
}
