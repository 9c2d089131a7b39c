#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t rows, std::int64_t shortest, std::int64_t longest,
                           std::optional<Target> target = {}) {
        Uints starts = trials.random.integers<cl_uint>(rows + 1, shortest, longest);
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        const Uints columns =
            trials.random.integers<cl_uint>(starts.back(), 0, static_cast<std::int64_t>(rows) - 1);
        const Floats values = halved(trials.digits<float>(starts.back()));
        const Floats x = trials.digits<float>(rows);
        const Floats y = tabulate<float>(rows, [&](std::size_t row) {
            float sum = 0;
            for (cl_uint entry = starts[row]; entry < starts[row + 1]; ++entry) {
                sum += values[entry] * x[columns[entry]];
            }
            return sum;
        });
        trials.launch({fmt::format("{} rows and {} entries", rows, starts.back()),
                       {8 * rows},
                       {64},
                       {input(starts), input(columns), input(values), input(x), output(y),
                        value<cl_uint>(rows)},
                       target});
    };
    trial(5, 0, 12);
    trial(1, 1, 1);
    trial(19, 0, 70);
    trial(trials.large(41), 0, 3);
    trial(32, 32, 32, Target{.sectors = 700, .method = Method::local_memory});
}
