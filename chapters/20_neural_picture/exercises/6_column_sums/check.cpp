#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    std::size_t group = 64;
    const auto trial = [&](Shape shape, std::optional<Target> target = {}) {
        const Floats matrix = halved(trials.digits<float>(shape.count()));
        const Floats sums = product(Floats(shape.rows, 1), matrix, shape.rows);
        trials.launch(
            {label(shape),
             {divide_up(shape.cols, std::min<std::size_t>(group, 8)) * group},
             {group},
             {input(matrix), output(sums), value<cl_uint>(shape.rows), value<cl_uint>(shape.cols)},
             target});
    };
    for (const Shape shape : {Shape{5, 7}, Shape{1, 1}, Shape{1, 20}, Shape{8, 8}, Shape{19, 17},
                              Shape{trials.large(131), 2}, Shape{2, trials.large(12)}}) {
        trial(shape);
    }
    // A sector for each row of each group, and one for the group's sums.
    trial({64, 16}, Target{.global = 1100, .sectors = 140, .method = Method::local_memory});
    group = 4;
    trials.define("GROUP", group);
    trial({11, 9});
}
