#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Ints values = trials.numbers<cl_int>(count);
        const Ints sums = tile_sums(values, 128);
        trials.launch({label(count),
                       {sums.size() * 16},
                       {16},
                       {input(values), output(sums), value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    trial(512, Target{.global = 530, .local = 280, .sectors = 80, .method = Method::tree});
}
