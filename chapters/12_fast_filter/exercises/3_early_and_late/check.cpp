#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t runs, std::optional<Target> target) {
        const Bytes pixels = trials.random.integers<cl_uchar>(8 * runs + 2, 0, 255);
        const Uints sums = tabulate<cl_uint>(
            8 * runs, [&](auto i) { return pixels[i] + pixels[i + 1] + pixels[i + 2]; });
        trials.launch({label(sums.size()),
                       {runs},
                       any_group(runs),
                       {input(pixels), output(sums), value<cl_uint>(runs)},
                       target});
    };
    trial(2, {});
    for (const std::size_t runs : trials.few_lengths()) {
        trial(runs, {});
    }
    trial(47, {});
    trial(64, Target{.global = 3 * 64});
}
