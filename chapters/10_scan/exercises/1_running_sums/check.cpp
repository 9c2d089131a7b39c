#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Uints values = trials.numbers<cl_uint>(count);
        Uints scanned = values;
        for (std::size_t i = 0; i < count; ++i) {
            scanned[i] += i % 16 == 0 ? 0 : scanned[i - 1];
        }
        trials.launch({label(count),
                       {count},
                       {16},
                       {input(values), output(scanned), value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    trial(128, Target{.global = 400, .method = Method::tree});
}
