#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    std::size_t group = 256;
    // With an `error` in every offset, the last keys have no place, and the first places no key.
    const auto trial = [&](Uints keys, cl_uint shift, bool with_values, cl_uint error = 0,
                           std::optional<Target> target = {}) {
        const std::size_t count = keys.size();
        const Uints values =
            trials.random.integers<cl_uint>(count, 0, count > 37 ? 0xFFFF'FFFF : 99);
        Uints offsets;
        Uints new_keys(count + error, 0);
        const cl_uint untouched = 777;
        Uints new_values(count + error, untouched);
        const auto digit_of = [&](cl_uint key) { return (key >> shift) % 16; };
        // Equal digits go in an order that is not that of their keys, and is the same everywhere.
        const auto standing = [&](cl_uint key) { return std::array{digit_of(key), key % 7, key}; };
        for (std::size_t start = 0; start < count; start += group) {
            std::sort(&keys[start], keys.data() + std::min(start + group, count),
                      [&](auto a, auto b) { return standing(a) < standing(b); });
        }
        cl_uint place = error;
        for (std::size_t step = 0; step < 16 * count; ++step) {
            const std::size_t i = step % count;
            if (i % group == 0) {
                offsets.push_back(place);
            }
            if (digit_of(keys[i]) == step / count) {
                new_keys[place] = keys[i];
                new_values[place++] = with_values ? values[i] : untouched;
            }
        }
        new_keys.resize(count);
        new_values.resize(count);
        trials.launch(
            {fmt::format("{}, shift {} and with_values {:d}{}", label(count), shift, with_values,
                         error > 0 ? ", and offsets that are too large" : ""),
             {count},
             {group},
             {input(keys), input(with_values ? values : Uints{0}), value<cl_uint>(with_values),
              value<cl_uint>(count), value<cl_uint>(shift), input(offsets),
              in_out(Uints(count, 0), new_keys), in_out(Uints(count, untouched), new_values)},
             target});
    };
    const auto any_keys = [&](std::size_t count) {
        return trials.random.integers<cl_uint>(count, 0, 0xFFFF'FFFF);
    };
    trial(trials.numbers<cl_uint>(37, 1, 99), 0, true);
    trial(any_keys(47), 4, false);
    trial(Uints(257, 7), 16, true);  // One digit in two tiles is two runs.
    trial(any_keys(trials.large(601)), 28, true);
    trial(any_keys(20), 8, true, 2);
    trials.reverse_order();  // A rank from atomic_inc is right only if work-items run in order.
    trial(trials.numbers<cl_uint>(20, 1, 99), 4, true);
    // The runs are long here, so no work-item can walk to the start of its own.
    trial(trials.random.integers<cl_uint>(512, 0x1000, 0x3FFF), 12, true, 0,
          Target{.global = 512 * 16, .local = 512 * 30});
    group = 32;
    trials.define("GROUP", group);
    for (cl_uint shift = 0; shift <= 28; shift += 4) {
        trial(any_keys(47), shift, shift % 8 == 0);
    }
}
