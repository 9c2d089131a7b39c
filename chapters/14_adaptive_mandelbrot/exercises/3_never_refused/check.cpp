#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, std::size_t group, cl_uint refused) {
        const Ints picture = tabulate<cl_int>(shape, [](auto y, auto x) { return 10 * y + x; });
        const Target each_pixel_once{.global = shape.count() + std::size_t{2} * refused,
                                     .child_workers = (shape.rows - refused) * shape.cols};
        trials.launch({label(shape),
                       {shape.rows},
                       {group},
                       {output(picture, shape.cols), in_out(Uints{0}, Uints{refused}),
                        value<cl_int>(shape.cols)},
                       each_pixel_once});
    };
    trials.allow_device_enqueue();
    trial({5, 7}, 1, 1);
    trial({1, 1}, 1, 0);
    trial({31, 19}, 1, 10);
    trials.interleave();
    trial({12, 3}, 6, 4);
    trials.fill_device_queue();
    trial({4, 5}, 2, 4);
}
