#include "runner/check.hpp"

using namespace exercises;

Bytes blurred(const Bytes& picture, Shape shape, std::size_t radius) {
    const std::size_t side = 2 * radius + 1;
    const auto inside = [&](std::size_t shifted, std::size_t length) {
        return std::clamp(shifted, radius, length - 1 + radius) - radius;
    };
    return tabulate<cl_uchar>(shape, [&](std::size_t row, std::size_t col) {
        std::size_t sum = 0;
        for (std::size_t y = row; y < row + side; ++y) {
            for (std::size_t x = col; x < col + side; ++x) {
                sum += picture[inside(y, shape.rows) * shape.cols + inside(x, shape.cols)];
            }
        }
        return static_cast<cl_uchar>(sum / (side * side));
    });
}

// [begin check]
void check(Trials& trials) {
    const auto trial = [&](Shape shape, std::size_t radius, int darkest,
                           std::optional<TimeTarget> time) {
        const Bytes in = trials.random.integers<cl_uchar>(shape.count(), darkest, 255);
        trials.plan(
            {fmt::format("{} x {} pixels and a radius of {}", shape.cols, shape.rows, radius),
             {varied(input(in)), output(blurred(in, shape, radius), shape.cols),
              value<cl_int>(shape.cols), value<cl_int>(shape.rows), value<cl_int>(radius)},
             time});
    };
    trial({5, 7}, 1, 0, {});
    trial({1, 1}, 3, 0, {});
    trial({4, 6}, 12, 200, {});  // The sums do not fit in 16 bits.
    trial({3, 100}, 2, 0, {});
    trial({100, 3}, 2, 0, {});
    trial({35, 37}, 1, 0, {});
    trial({32, 32}, 10, 0, TimeTarget{.microseconds = 35, .copies = 2000});
}
// [end check]
