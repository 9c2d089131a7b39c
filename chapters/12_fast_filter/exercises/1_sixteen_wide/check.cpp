#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Bytes a = trials.random.integers<cl_uchar>(count, 0, 255);
        const Bytes b = trials.random.integers<cl_uchar>(count, 0, 255);
        const Bytes blend =
            tabulate<cl_uchar>(count, [&](auto i) { return (a[i] + b[i] + 1) / 2; });
        trials.launch({label(count),
                       {divide_up(count, 16)},
                       {count == 47 ? 2U : 16U},
                       {input(a), input(b), output(blend), value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    // One work-item takes the five pixels that are left over, one at a time.
    trial(517, Target{.global = 130, .unevenness = 9});
}
