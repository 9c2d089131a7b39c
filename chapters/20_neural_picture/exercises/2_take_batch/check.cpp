#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t first, std::size_t pixels, std::size_t rows,
                           std::size_t cols4, std::optional<Target> target = {}) {
        const std::size_t cols = 4 * cols4;
        Floats waves = trials.random.integers<float>(pixels * cols, -8, 8);
        for (float& wave : waves) {
            wave /= 8;
        }
        const Floats batch = tabulate<float>({rows, cols}, [&](auto row, auto col) {
            return waves[(first + row) % pixels * cols + col];
        });
        trials.launch({fmt::format("first = {}, pixels = {}, rows = {} and cols4 = {}", first,
                                   pixels, rows, cols4),
                       {rows * cols4},
                       {64},
                       {as_halves(input(waves)), output(batch, cols), value<cl_uint>(first),
                        value<cl_uint>(pixels), value<cl_uint>(rows), value<cl_uint>(cols4)},
                       target});
    };
    trial(1, 5, 3, 1);
    trial(0, 1, 1, 1);
    trial(5, 7, 4, 2);
    trial(2, 3, 23, 3);
    trial(1, 2, 2, 64);
    trial(trials.large(41) - 2, trials.large(41), trials.large(41), 1);
    trial(3, 9, 8, 16, Target{.global = 2 * 8 * 16});
}
