#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, std::optional<Target> target) {
        const Ints matrix = trials.numbers<cl_int>(shape.count());
        const Ints x = trials.digits<cl_int>(shape.cols);
        trials.launch({label(shape),
                       {shape.rows},
                       {16},
                       {input(matrix), input(x), output(product(matrix, x, shape.cols)),
                        value<cl_uint>(shape.rows), value<cl_uint>(shape.cols)},
                       target});
    };
    for (const Shape shape : trials.shapes()) {
        trial(shape, {});
    }
    trial({37, 35}, {});
    // The matrix has 1,536 elements, and each must be read.
    trial({32, 48}, Target{.global = 1800, .method = Method::local_memory});
}
