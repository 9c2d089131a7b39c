#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    std::size_t group = 64;
    const auto trial = [&](const Floats& changes, std::optional<Target> target, float scale = 1) {
        const std::size_t count = changes.size();
        Floats before = trials.digits<float>(count);
        Floats after(count);
        Floats largest(divide_up(count, group));
        for (std::size_t i = 0; i < count; ++i) {
            const float change = changes[i] / 1024 * scale;
            before[i] *= scale;
            after[i] = before[i] + change;
            largest[i / group] = std::max(largest[i / group], std::abs(change));
        }
        trials.launch({label(count),
                       {count},
                       {group},
                       {input(before), input(after), output(largest), value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : {std::size_t{37}, std::size_t{1}, trials.large()}) {
        trial(trials.random.integers<float>(count, -999, 999), {});
    }
    trial(Floats(65, 0), {});
    trial(Floats(3, 1), {}, 0x1p-16F);  // A plate that has settled changes very little.
    // In each group one cell cools, and it is at another place in each.
    trial(tabulate<float>(64 * 64, [](std::size_t i) { return i / 64 == i % 64 ? -512.0F : 1.0F; }),
          {});
    trial(trials.random.integers<float>(128, -999, 999),
          Target{.global = 540, .method = Method::tree});
    group = 8;
    trials.define("GROUP", group);
    trial(trials.random.integers<float>(203, -999, 999), {});
}
