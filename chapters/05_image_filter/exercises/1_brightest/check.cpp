#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, int lightest) {
        const Bytes picture = trials.random.integers<cl_uchar>(shape.count(), 0, lightest);
        const Bytes grown = tabulate<cl_uchar>(shape, [&](auto row, auto col) {
            const Ints near = neighbours(picture, shape, row, col);
            return *std::max_element(near.begin(), near.end());
        });
        trials.launch({label(shape),
                       {shape.cols, shape.rows},
                       any_group(shape),
                       {input(picture), output(grown, shape.cols), value<cl_int>(shape.cols),
                        value<cl_int>(shape.rows)}});
    };
    for (const Shape shape : trials.shapes()) {
        trial(shape, 255);
    }
    trial({3, 4}, 0);
    trial({11, 19}, 9);
}
