#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto outer_product = trials.function<Ints(const cl::Device&, const Ints&, const Ints&)>();
    const Shape tall{trials.large(37) / 2, 3};  // A GPU may take only 65,535 groups in dimension 1.
    for (const Shape shape :
         {Shape{5, 7}, Shape{1, 1}, tall, Shape{2, trials.large(67)}, Shape{37, 41}}) {
        const Ints a = trials.random.integers<cl_int>(shape.rows, 1, 9);
        const Ints b = trials.random.integers<cl_int>(shape.cols, 1, 9);
        trials.expect(
            label(shape), [&] { return outer_product(trials.device, a, b); }, product(a, b, 1),
            shape.cols);
    }
    trials.require_target({.global = 4 * 37 * 41});
}
