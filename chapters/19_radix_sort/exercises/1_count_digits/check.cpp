#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    std::size_t group = 256;
    const auto trial = [&](const Uints& keys, cl_uint shift, std::optional<Target> target = {}) {
        const std::size_t tiles = divide_up(keys.size(), group);
        Uints counts(16 * tiles, 0);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            ++counts[((keys[i] >> shift) & 15U) * tiles + i / group];
        }
        trials.launch({fmt::format("{} and shift {}", label(keys.size()), shift),
                       {keys.size()},
                       {group},
                       {input(keys), value<cl_uint>(keys.size()), value<cl_uint>(shift),
                        output(counts, tiles)},
                       target});
    };
    const auto any_keys = [&](std::size_t count) {
        return trials.random.integers<cl_uint>(count, 0, 0xFFFF'FFFF);
    };
    trial(trials.numbers<cl_uint>(37, 0, 99), 0);
    trial(any_keys(1), 4);
    trial(Uints(257, 0xFFFF'FFFF), 16);  // A count of 256 does not fit in a byte.
    trial(any_keys(trials.large(601)), 28);
    trial(any_keys(512), 12, Target{.global = 600, .local = 2000, .method = Method::local_memory});
    group = 32;
    trials.define("GROUP", group);
    for (cl_uint shift = 0; shift <= 28; shift += 4) {
        trial(any_keys(47), shift);
    }
    trials.interleave();
    trial(any_keys(47), 8);
}
