#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    std::size_t group = 256;
    const auto trial = [&](const Uints& keys, cl_uint shift, bool with_values,
                           std::optional<Target> target = {}) {
        const std::size_t count = keys.size();
        const Uints values =
            trials.random.integers<cl_uint>(count, 0, count > 37 ? 0xFFFF'FFFF : 99);
        const Uints untouched(count, 7);
        Uints order = tabulate<cl_uint>(count, [](auto i) { return static_cast<cl_uint>(i); });
        const auto standing = [&](cl_uint i) {
            return std::array<std::size_t, 3>{i / group, (keys[i] >> shift) % 16, i};
        };
        std::sort(order.begin(), order.end(),
                  [&](auto a, auto b) { return standing(a) < standing(b); });
        const auto in_order = [&](const Uints& from) {
            return tabulate<cl_uint>(count, [&](auto i) { return from[order[i]]; });
        };
        trials.launch(
            {fmt::format("{}, shift {} and with_values {:d}", label(count), shift, with_values),
             {count},
             {group},
             {input(keys), input(with_values ? values : Uints{0}), value<cl_uint>(with_values),
              value<cl_uint>(count), value<cl_uint>(shift), output(in_order(keys)),
              with_values ? output(in_order(values)) : in_out(untouched, untouched)},
             target});
    };
    const auto any_keys = [&](std::size_t count) {
        return trials.random.integers<cl_uint>(count, 0, 0xFFFF'FFFF);
    };
    trial(trials.numbers<cl_uint>(37, 0, 99), 0, true);
    trial(any_keys(47), 4, false);
    trial(Uints(257, 0xFFFF'FFFF), 16, true);  // Real keys that look like a stand-in.
    trial(any_keys(trials.large(301)), 28, true);
    trials.reverse_order();  // A rank from atomic_inc is right only if work-items run in order.
    trial(trials.numbers<cl_uint>(20, 0, 99), 4, true);
    // Too few accesses for each work-item to compare its key with all the others.
    trial(any_keys(256), 12, true,
          Target{.local = 256 * 220, .sectors = 300, .method = Method::local_memory});
    group = 32;
    trials.define("GROUP", group);
    for (cl_uint shift = 0; shift <= 28; shift += 4) {
        trial(any_keys(47), shift, shift % 8 == 0);
    }
}
