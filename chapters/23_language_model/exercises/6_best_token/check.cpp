#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    std::size_t group = 256;
    const auto trial = [&](std::size_t count, const Uints& winners, float lowest,
                           std::optional<Target> target = {}) {
        const Floats digits = trials.digits<float>(count);
        Floats logits =
            tabulate<float>(count, [&](auto i) { return lowest + (digits[i] + 9) / 32; });
        for (const cl_uint winner : winners) {
            logits[winner] = lowest + 0.75F;
        }
        trials.launch({fmt::format("{} logits, of which {} the largest", count,
                                   winners.size() == 1 ? "one is" : "several are"),
                       {group},
                       {group},
                       {input(logits), output(Uints{winners.front()}), value<cl_uint>(count)},
                       target});
    };
    trial(7, {4}, 1);
    trial(1, {0}, -5000);
    trial(300, {255}, -1e6F);
    trial(600, {3, 259, 512}, 2);
    trial(600, {64, 129, 320}, 2);
    const std::size_t large = trials.large(513);
    trial(large, {static_cast<cl_uint>(large - 1)}, 0);
    trial(1024, {700}, 0, Target{.sectors = 2 * 128 + 8, .method = Method::local_memory});
    for (const std::size_t smaller : {8, 1}) {
        group = smaller;
        trials.define("GROUP", group);
        trial(37, {13, 16, 21}, -3);
    }
}
