#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    std::vector<Shape> shapes = trials.shapes();
    shapes.push_back({67, 9});  // Enough rows to see how the work is shared.
    shapes.push_back({47, 3});
    for (const Shape shape : shapes) {
        const Ints matrix = trials.numbers<cl_int>(shape.count());
        const Ints x = trials.digits<cl_int>(shape.cols);
        trials.launch({label(shape),
                       {shape.rows},
                       any_group(shape.rows),
                       {input(matrix), input(x), output(product(matrix, x, shape.cols)),
                        value<cl_uint>(shape.rows), value<cl_uint>(shape.cols)}});
    }
}
