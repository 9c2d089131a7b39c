#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, const std::string& kind, const Floats& scores,
                           std::optional<Target> target = {}) {
        Floats probabilities;
        for (std::size_t row = 0; row < shape.rows; ++row) {
            const float* first = &scores[row * shape.cols];
            const double largest = *std::max_element(first, first + shape.cols);
            const Numbers powers =
                tabulate<double>(shape.cols, [&](auto i) { return std::exp(first[i] - largest); });
            const double sum = std::accumulate(powers.begin(), powers.end(), 0.0);
            for (const double power : powers) {
                probabilities.push_back(static_cast<float>(power / sum));
            }
        }
        trials.launch({label(shape) + " of " + kind + " scores",
                       {shape.rows * 64},
                       {64},
                       {input(scores), within(output(probabilities, shape.cols), 1e-5),
                        value<cl_uint>(shape.cols)},
                       target});
    };
    const auto around = [&](float middle, std::size_t count) {
        const Floats digits = trials.digits<float>(count);
        return tabulate<float>(count, [&](auto i) { return middle + digits[i] / 4; });
    };
    trial({2, 3}, "small", around(0, 6));
    trial({2, 3}, "large", {100, 101, 102, 5000, 4999, 5000});
    trial({1, 5}, "very negative", around(-1e6F, 5));
    trial({1, 2}, "hugely negative", {-3e38F, -2e38F});
    trial({1, 2}, "extreme", {CL_FLT_MAX, -CL_FLT_MAX});
    trial({3, 1}, "mixed", {-200, 0, 200});
    // Wherever the one far larger score stands, it must be found.
    for (const std::size_t cols : {std::size_t{7}, std::size_t{64}, trials.large(130)}) {
        Floats scores = around(0, 3 * cols);
        scores[0] = scores[cols + 1] = scores[3 * cols - 1] = 300;
        trial({3, cols}, "small and huge", scores);
    }
    const Shape tall{trials.large() / 400 + 1, 400};
    trial(tall, "large", around(1000, tall.count()));
    // Room to keep each exp in `probabilities`, but not for every work-item to read the whole row.
    trial({2, 192}, "large", around(500, 384),
          Target{.global = 8 * 384, .method = Method::local_memory});
}
