#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, std::size_t k, std::optional<Target> target) {
        const Floats a = trials.digits<float>(shape.rows * k);
        const Floats b = trials.digits<float>(k * shape.cols);
        trials.launch({fmt::format("m = {}, n = {} and k = {}", shape.rows, shape.cols, k),
                       {divide_up(shape.cols, 2), divide_up(shape.rows, 2)},
                       {4, 4},
                       {input(a), input(b), output(product(a, b, k), shape.cols),
                        value<cl_uint>(shape.rows), value<cl_uint>(shape.cols), value<cl_uint>(k)},
                       target});
    };
    for (const Shape shape : trials.shapes()) {
        trial(shape, shape.rows % 4 + 2, {});
    }
    trial({8, 8}, 16, Target{.global = 1150});
}
