#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, std::size_t k, std::optional<Target> target) {
        const cl::NDRange range{divide_up(shape.cols, 2), divide_up(shape.rows, 2)};
        trials.launch(multiplication(trials, shape, k, range, any_group(shape), target));
    };
    for (const Shape shape : trials.shapes()) {
        trial(shape, shape.rows % 4 + 2, {});
    }
    trial({3, 2}, trials.large(9), {});
    trial({8, 8}, 16, Target{.global = 1150, .local = 1400, .global_bytes = 4600});
}
