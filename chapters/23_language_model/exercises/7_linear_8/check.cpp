#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    std::size_t group = 32;
    const auto trial = [&](std::size_t rows, std::size_t blocks, cl_uint add,
                           std::optional<Target> target = {}) {
        const std::size_t cols = 32 * blocks;
        const auto weights = trials.random.integers<cl_char>(rows * cols, -127, 127);
        const Floats scales = halved(trials.random.integers<float>(rows * blocks, 1, 5));
        const Floats in = halved(trials.digits<float>(cols));
        const Floats before = halved(trials.digits<float>(rows));
        const Floats scaled = tabulate<float>(weights.size(), [&](auto i) {
            return static_cast<float>(weights[i]) * scales[i / 32];
        });
        const Floats sums = product(scaled, in, cols);
        const Floats added = tabulate<float>(rows, [&](auto i) { return before[i] + sums[i]; });
        trials.launch({fmt::format("{} rows, blocks = {} and add = {}", rows, blocks, add),
                       {rows * group},
                       {group},
                       {as_vectors(input(weights), 16), bfloat16s(scales),
                        as_vectors(input(in), 16), add != 0 ? in_out(before, added) : output(sums),
                        value<cl_uint>(blocks), value<cl_uint>(add)},
                       target});
    };
    // Short rows leave most work-items idle, which the judge allows only in a launch of one group.
    trial(1, 1, 0);
    trial(1, 5, 1);
    trial(2, 35, 2);
    trial(trials.large(1), 1, 1);
    trial(2, 64, 0, Target{.global = 2 * 64 * 7, .method = Method::local_memory});
    for (const std::size_t smaller : {4, 1}) {
        group = smaller;
        trials.define("GROUP", group);
        trial(3, 7, 1);
    }
}
