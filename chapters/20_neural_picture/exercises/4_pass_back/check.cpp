#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t rows, std::size_t inputs, std::size_t outputs,
                           std::optional<Target> target = {}) {
        // Real values are fractions, and the ReLU leaves many at exactly 0.
        Floats out_gradients = trials.digits<float>(rows * outputs);
        Floats back = trials.digits<float>(outputs * inputs);
        Floats in = trials.digits<float>(rows * inputs);
        std::for_each(out_gradients.begin(), out_gradients.end(), [](float& g) { g /= 2; });
        std::for_each(back.begin(), back.end(), [](float& weight) { weight /= 4; });
        std::for_each(in.begin(), in.end(), [](float& v) { v = std::max(v / 8, 0.0F); });
        in.back() = 1e-20F;  // However faintly, this neuron is switched on.
        Floats in_gradients = product(out_gradients, back, outputs);
        for (std::size_t i = 0; i < in.size(); ++i) {
            in_gradients[i] = in[i] > 0 ? in_gradients[i] : 0;
        }
        trials.launch(
            {fmt::format("rows = {}, in_cols4 = {} and out_cols4 = {}", rows, inputs / 4,
                         outputs / 4),
             {divide_up(rows, 4) * inputs / 4},
             {64},
             {as_float4s(input(out_gradients)), as_float4s(input(back)), as_float4s(input(in)),
              as_float4s(output(in_gradients, inputs)), value<cl_uint>(rows),
              value<cl_uint>(inputs / 4), value<cl_uint>(outputs / 4)},
             target});
    };
    trial(3, 4, 4);
    trial(1, 8, 4);
    trial(9, 12, 8);
    trial(23, 8, 12);
    trial(2, 4, 256);
    trial(1, 256, 4);
    const std::size_t wide = std::min<std::size_t>(trials.large(8), 256);  // The widest layer.
    trial(5, wide, wide);
    trial(trials.large(15), 4, 4);
    // 64 work-items read 8 float4s of weights, 8 of gradients and 4 of `in`, and write 4.
    trial(16, 64, 8, Target{.global = 64 * 26});
}
