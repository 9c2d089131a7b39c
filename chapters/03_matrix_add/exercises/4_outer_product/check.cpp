#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto outer_product = trials.function<Ints(const cl::Device&, const Ints&, const Ints&)>();
    for (const Shape shape : {Shape{5, 7}, Shape{1, 1}, Shape{19, 3}}) {
        const Ints a = trials.random.integers<cl_int>(shape.rows, 1, 9);
        const Ints b = trials.random.integers<cl_int>(shape.cols, 1, 9);
        trials.expect(
            label(shape), [&] { return outer_product(trials.device, a, b); }, product(a, b, 1),
            shape.cols);
    }
}
