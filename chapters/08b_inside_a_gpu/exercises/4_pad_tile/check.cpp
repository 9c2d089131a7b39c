#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t rows, std::optional<Target> target) {
        const Shape shape{rows, 32};
        const Ints matrix = trials.numbers<cl_int>(shape.count());
        trials.launch(
            {label(shape),
             {rows},
             {32},
             {input(matrix), output(product(matrix, Ints(32, 1), 32)), value<cl_uint>(rows)},
             target});
    };
    for (const std::size_t rows : {std::size_t{37}, std::size_t{1}, trials.large(31)}) {
        trial(rows, {});
    }
    // Each row is 4 sectors, and passes through the banks twice.
    trial(64, Target{.sectors = 290, .passes = 140, .method = Method::local_memory});
}
