#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, const std::string& kind, const Floats& scores,
                           std::optional<Target> target = {}) {
        const Floats out = tabulate<float>(shape.rows, [&](std::size_t row) {
            const float* first = &scores[row * shape.cols];
            const double largest = *std::max_element(first, first + shape.cols);
            double total = 0;
            for (std::size_t col = 0; col < shape.cols; ++col) {
                total += std::exp(first[col] - largest);
            }
            return static_cast<float>(largest + std::log(total));
        });
        trials.launch({label(shape) + " of " + kind + " scores",
                       {shape.rows * 64},
                       {64},
                       {input(scores), within(output(out), 1e-5), value<cl_uint>(shape.cols)},
                       target});
    };
    const auto around = [&](float middle, std::size_t count) {
        const Floats digits = trials.digits<float>(count);
        return tabulate<float>(count, [&](auto i) { return middle + digits[i] / 4; });
    };
    trial({2, 3}, "small", {1, 2, 3, 0, 0, 0});
    trial({4, 1}, "mixed", {-200, 0, 200, -4e9F});
    trial({2, 64}, "large", around(200, 128));
    trial({2, 131}, "very negative", around(-200, 262));
    trial({1, 150}, "rising",
          tabulate<float>(150, [](auto i) { return static_cast<float>(i) * 2; }));
    // Wherever the one far larger score stands, it must be found.
    const std::size_t cols = trials.large(130);
    Floats scores = around(0, 3 * cols);
    scores[0] = scores[cols + 65] = scores[3 * cols - 1] = 300;
    trial({3, cols}, "small and huge", scores);
    const Shape tall{trials.large() / 400 + 1, 400};
    trial(tall, "small", around(0, tall.count()));
    trial({2, 320}, "small", around(0, 640),
          Target{.global = 640 + 2, .method = Method::local_memory});
}
