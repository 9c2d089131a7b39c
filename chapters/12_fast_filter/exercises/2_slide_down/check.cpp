#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, std::optional<Target> target) {
        const Bytes picture = trials.random.integers<cl_uchar>(shape.count(), 0, 255);
        const Bytes blurred = tabulate<cl_uchar>(shape, [&](auto row, auto col) {
            const Ints near = neighbours(picture, shape, row, col);
            return (near[1] + near[4] + near[7] + 1) / 3;
        });
        trials.launch({label(shape),
                       {shape.cols, divide_up(shape.rows, 8)},
                       shape.cols == 19 ? cl::NDRange{4, 1} : cl::NDRange{8, 2},
                       {input(picture), output(blurred, shape.cols), value<cl_int>(shape.cols),
                        value<cl_int>(shape.rows)},
                       target});
    };
    for (const Shape shape : trials.shapes()) {
        trial(shape, {});
    }
    trial({32, 16}, Target{.global = 1200, .local = 0, .global_bytes = 1200});
}
