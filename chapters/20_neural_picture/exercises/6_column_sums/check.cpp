#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, std::optional<Target> target = {}) {
        Floats matrix = trials.digits<float>(shape.count());
        std::for_each(matrix.begin(), matrix.end(), [](float& one) { one /= 2; });
        const Floats sums = product(Floats(shape.rows, 1), matrix, shape.rows);
        trials.launch(
            {label(shape),
             {divide_up(shape.cols, 8) * 64},
             {64},
             {input(matrix), output(sums), value<cl_uint>(shape.rows), value<cl_uint>(shape.cols)},
             target});
    };
    for (const Shape shape : {Shape{5, 7}, Shape{1, 1}, Shape{1, 20}, Shape{8, 8}, Shape{19, 17},
                              Shape{trials.large(131), 2}, Shape{2, trials.large(12)}}) {
        trial(shape);
    }
    // A sector for each row of each group, and one for the group's sums.
    trial({64, 16}, Target{.global = 1100, .sectors = 140, .method = Method::local_memory});
}
