#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    const auto outer_product = trials.function<Ints(const cl::Device&, const Ints&, const Ints&)>();
    // A round number, so that a driver can make large groups: a GPU takes few in dimension 1.
    const Shape tall{trials.large(19) - 1, 3};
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
