#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        Uints a = trials.numbers<cl_uint>(count, 0, 99);
        Uints b = trials.numbers<cl_uint>(count, 0, 99);
        if (count == 20) {
            a.back() = b.back() = 0xFFFF'FFFF;  // For these, `key + 1` wraps around.
        }
        std::sort(a.begin(), a.end());
        std::sort(b.begin(), b.end());
        Uints merged(2 * count);
        std::merge(a.begin(), a.end(), b.begin(), b.end(), merged.begin());
        trials.launch({label(count),
                       {count},
                       any_group(count),
                       {input(a), input(b), output(merged), value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    trial(256, Target{.global = 256 * 70});  // No work-item walks through the other array.
}
