#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    for (const Shape shape : trials.shapes()) {
        const Ints matrix = trials.numbers<cl_int>(shape.count());
        const Ints x = trials.digits<cl_int>(shape.cols);
        trials.launch({label(shape),
                       {shape.rows},
                       {16},
                       {input(matrix), input(x), output(product(matrix, x, shape.cols)),
                        value<cl_uint>(shape.rows), value<cl_uint>(shape.cols)}});
    }
}
