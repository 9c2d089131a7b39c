#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Uints in = trials.numbers<cl_uint>(count, 1, 99);
        Uints out = in;
        for (std::size_t i = 0; i < count; ++i) {
            for (cl_uint turn = 0; turn < 12; ++turn) {
                out[i] = i % 2 == 0 ? (out[i] >> 3U) + out[i] * 9 : (out[i] * 5) ^ (turn + 1);
            }
        }
        trials.launch(
            {label(count), {count}, {64}, {input(in), output(out), value<cl_uint>(count)}, target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    // The limit on steps refuses an answer in which every lane computes both functions.
    trial(512, Target{.warp_steps = 1800, .active_lanes = 29});
}
