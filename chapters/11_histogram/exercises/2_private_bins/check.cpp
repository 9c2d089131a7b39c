#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Bytes digits = trials.random.integers<cl_uchar>(count, 0, 9);
        const Uints bins = tabulate<cl_uint>(
            10, [&](auto bin) { return std::count(digits.begin(), digits.end(), bin); });
        trials.launch({label(count),
                       {divide_up(count, 128) * 16},
                       {16},
                       {input(digits), in_out(Uints(10, 0), bins), value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    trial(512, Target{.global = 600, .global_atomics = 60, .method = Method::local_memory});
    trials.interleave();
    trial(203, {});
}
