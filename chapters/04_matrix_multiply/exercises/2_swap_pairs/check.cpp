#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Ints in = trials.numbers<cl_int>(count, 0, 99);
        const Ints out = tabulate<cl_int>(count, [&](auto i) { return in[i ^ 1U]; });
        trials.launch({label(count), {count}, {16}, {input(in), output(out)}, target});
    };
    trial(16, {});
    trial(round_up(trials.large(), 16), {});
    trial(64, Target{.global = 128, .method = Method::local_memory});
}
