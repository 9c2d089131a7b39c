#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, cl_uchar least, std::optional<Target> target) {
        const Bytes counts = trials.random.integers<cl_uchar>(shape.count(), least, 255);
        Uints sums(shape.cols);
        for (std::size_t i = 0; i < counts.size(); ++i) {
            sums[i % shape.cols] += counts[i];
        }
        const Uints zeros(shape.cols);
        trials.launch({label(shape),
                       {shape.cols, shape.rows},
                       any_group(shape),
                       {input(counts), in_out(zeros, zeros), output(sums),
                        value<cl_uint>(shape.rows), value<cl_uint>(shape.cols)},
                       target});
    };
    for (const Shape shape : {Shape{3, 5}, Shape{1, 1}, Shape{4, 12}, Shape{2, trials.large(37)}}) {
        trial(shape, 0, {});
    }
    trial({250, 3}, 250, {});
    trials.reverse_order();
    trial({3, 5}, 0, {});
    trial({32, 8}, 0, Target{.global = 600});
    trials.interleave();
    trial({7, 5}, 0, {});
}
