#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    for (const Shape shape : trials.shapes()) {
        const Bytes picture = trials.random.integers<cl_uchar>(shape.count(), 0, 255);
        const Bytes blurred = tabulate<cl_uchar>(shape, [&](auto row, auto col) {
            const Ints near = neighbours(picture, shape, row, col);
            return (near[1] + near[3] + near[4] + near[5] + near[7] + 2) / 5;
        });
        trials.launch({label(shape),
                       {shape.cols, shape.rows},
                       any_group(shape),
                       {input(picture), output(blurred, shape.cols), value<cl_int>(shape.cols),
                        value<cl_int>(shape.rows)}});
    }
}
