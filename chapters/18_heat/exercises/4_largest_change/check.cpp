#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](const Floats& changes, std::optional<Target> target) {
        const std::size_t count = changes.size();
        const Floats before = trials.digits<float>(count);
        Floats after(count);
        Floats largest(divide_up(count, 64));
        for (std::size_t i = 0; i < count; ++i) {
            after[i] = before[i] + changes[i] / 1024;
            largest[i / 64] = std::max(largest[i / 64], std::abs(changes[i]) / 1024);
        }
        trials.launch({label(count),
                       {count},
                       {64},
                       {input(before), input(after), output(largest), value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : {std::size_t{37}, std::size_t{1}, trials.large()}) {
        trial(trials.random.integers<float>(count, -999, 999), {});
    }
    trial(Floats(65, 0), {});
    // In each group one cell cools, and it is at another place in each.
    trial(tabulate<float>(64 * 64, [](std::size_t i) { return i / 64 == i % 64 ? -512.0F : 1.0F; }),
          {});
    trial(trials.random.integers<float>(128, -999, 999),
          Target{.global = 280, .method = Method::tree});
}
