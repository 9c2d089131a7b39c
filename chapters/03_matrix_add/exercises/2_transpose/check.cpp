#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    for (const Shape shape : trials.shapes()) {
        const Ints in = trials.numbers<cl_int>(shape.count(), 0, 99);
        trials.launch({label(shape),
                       {shape.cols, shape.rows},
                       any_group(shape),
                       {input(in), output(transposed(in, shape), shape.rows),
                        value<cl_uint>(shape.rows), value<cl_uint>(shape.cols)}});
    }
}
