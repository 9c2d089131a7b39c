#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, const std::string& kind, const Floats& in,
                           std::optional<Target> target = {}) {
        const auto cols = static_cast<double>(shape.cols);
        Floats out;
        for (std::size_t row = 0; row < shape.rows; ++row) {
            const float* x = &in[row * shape.cols];
            const double mean = std::accumulate(x, x + shape.cols, 0.0) / cols;
            double variance = 0;
            for (std::size_t col = 0; col < shape.cols; ++col) {
                variance += (x[col] - mean) * (x[col] - mean) / cols;
            }
            for (std::size_t col = 0; col < shape.cols; ++col) {
                out.push_back(static_cast<float>((x[col] - mean) / std::sqrt(variance + 1e-5)));
            }
        }
        // A float cannot hold a mean near 10,000 to more than three decimals.
        const double tolerance = kind == "large" ? 1e-2 : 1e-3;
        trials.launch(
            {label(shape) + " of " + kind + " numbers",
             {shape.rows * 64},
             {64},
             {input(in), within(output(out, shape.cols), tolerance), value<cl_uint>(shape.cols)},
             target});
    };
    const auto around = [&](float middle, std::size_t count) {
        const Floats digits = trials.digits<float>(count);
        return tabulate<float>(count, [&](auto i) { return middle + digits[i]; });
    };
    trial({2, 4}, "small", {1, 1, 3, 3, -2, 0, 0.5, 9});
    trial({2, 3}, "large", {10'001, 10'002, 10'003, -20'000, -20'004, -20'002});
    trial({2, 2}, "equal", {5, 5, 0, 0});
    trial({1, 2}, "tiny", {0.001F, -0.003F});
    trial({3, 1}, "small", {-7, 0, 2});
    trial({3, 64}, "small", around(3, 192));
    trial({2, 131}, "large", around(10'000, 262));
    trial({1, trials.large(65)}, "small", around(0, trials.large(65)));
    const Shape tall{trials.large() / 400 + 1, 400};
    trial(tall, "small", around(-4, tall.count()));
    trial({2, 192}, "small", around(5, 384),
          Target{.global = 8 * 384, .method = Method::local_memory});
}
