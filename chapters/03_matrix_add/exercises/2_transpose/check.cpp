#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    for (const Shape shape : trials.shapes()) {
        const Ints in = trials.numbers<cl_int>(shape.count(), 0, 99);
        const Ints out = tabulate<cl_int>({shape.cols, shape.rows}, [&](auto row, auto col) {
            return in[col * shape.cols + row];
        });
        trials.launch({label(shape),
                       {shape.cols, shape.rows},
                       {4, 4},
                       {input(in), output(out, shape.rows), value<cl_uint>(shape.rows),
                        value<cl_uint>(shape.cols)}});
    }
}
