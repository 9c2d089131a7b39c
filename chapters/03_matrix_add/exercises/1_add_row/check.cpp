#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    for (const Shape shape : trials.shapes()) {
        const Ints matrix = trials.numbers<cl_int>(shape.count());
        const Ints extra = trials.numbers<cl_int>(shape.cols, 10, 50);
        const Ints sum = tabulate<cl_int>(
            shape, [&](auto row, auto col) { return matrix[row * shape.cols + col] + extra[col]; });
        trials.launch({label(shape),
                       {shape.cols, shape.rows},
                       any_group(shape),
                       {input(matrix), input(extra), output(sum, shape.cols),
                        value<cl_uint>(shape.rows), value<cl_uint>(shape.cols)}});
    }
}
