#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, std::optional<Target> target) {
        const Ints in = trials.numbers<cl_int>(shape.count(), 0, 99);
        trials.launch({label(shape),
                       {shape.cols, divide_up(shape.rows, 32) * 8},
                       {32, 8},
                       {input(in), output(transposed(in, shape), shape.rows),
                        value<cl_uint>(shape.rows), value<cl_uint>(shape.cols)},
                       target});
    };
    for (const Shape shape : trials.shapes()) {
        trial(shape, {});
    }
    trial({33, 39}, {});
    // Each matrix is 256 sectors.
    trial({32, 64}, Target{.sectors = 560, .method = Method::local_memory});
}
