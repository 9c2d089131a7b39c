#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::size_t kinds,
                           std::optional<Target> target = {}) {
        Uints keys =
            trials.random.integers<cl_uint>(count, 0, static_cast<std::int64_t>(kinds) - 1);
        std::sort(keys.begin(), keys.end());
        const Ints values = trials.numbers<cl_int>(count);
        Ints totals(kinds, 0);
        for (std::size_t i = 0; i < count; ++i) {
            totals[keys[i]] += values[i];
        }
        trials.launch(
            {fmt::format("{} and keys below {}", label(count), kinds),
             {count},
             {64},
             {input(keys), input(values), in_out(Ints(kinds, 0), totals), value<cl_uint>(count)},
             target});
    };
    trial(37, 8);
    trial(1, 3);
    trial(191, 1);                             // One run that crosses two borders between groups.
    trial(trials.large(), trials.large(301));  // Short runs, and too many keys for a bin each.
    trial(256, 6, Target{.global = 1100, .global_atomics = 9, .method = Method::tree});
    trials.interleave();
    trial(100, 3);
}
