#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    std::size_t group = 32;
    const auto trial = [&](std::size_t rows, std::size_t cols16, cl_uint add,
                           std::optional<Target> target = {}) {
        const std::size_t cols = 16 * cols16;
        const Floats weights = halved(trials.digits<float>(rows * cols));
        const Floats in = halved(trials.digits<float>(cols));
        const Floats before = halved(trials.digits<float>(rows));
        const Floats sums = product(weights, in, cols);
        const Floats added = tabulate<float>(rows, [&](auto i) { return before[i] + sums[i]; });
        trials.launch({fmt::format("{} rows, cols16 = {} and add = {}", rows, cols16, add),
                       {rows * group},
                       {group},
                       {as_vectors(bfloat16s(weights), 16), as_vectors(input(in), 16),
                        add != 0 ? in_out(before, added) : output(sums), value<cl_uint>(cols16),
                        value<cl_uint>(add)},
                       target});
    };
    trial(3, 1, 0);
    trial(1, 5, 1);
    trial(3, 36, 2);
    trial(1, trials.large(97) / 16 + 64, 0);
    trial(trials.large(7), 1, 1);
    // A row takes 256 sectors of weights, 512 of `in`, and one for the result. A chunk for each
    // work-item takes no more, but the cache is slower to serve it: 186 µs in place of 159.
    trial(2, 256, 0,
          Target{.sectors = 2 * 800, .microseconds = 175, .method = Method::local_memory});
    for (const std::size_t smaller : {4, 1}) {
        group = smaller;
        trials.define("GROUP", group);
        trial(3, 7, 1);
    }
}
