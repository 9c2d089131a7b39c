#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t rows, std::size_t inputs, std::size_t outputs, cl_uint relu,
                           std::optional<Target> target = {}) {
        const Floats in = halved(trials.digits<float>(rows * inputs));
        Floats weights = halved(trials.digits<float>(inputs * outputs));
        const Floats biases = tabulate<float>(
            outputs, [&](auto /*col*/) { return trials.digits<float>(1)[0] + 0.25F; });
        Floats out = product(in, weights, inputs);
        for (std::size_t i = 0; i < out.size(); ++i) {
            out[i] += biases[i % outputs];
            out[i] = relu != 0 ? std::max(out[i], 0.0F) : out[i];
        }
        weights.insert(weights.end(), biases.begin(), biases.end());
        trials.launch(
            {fmt::format("rows = {}, in_cols4 = {}, out_cols4 = {} and relu = {}", rows, inputs / 4,
                         outputs / 4, relu),
             {divide_up(rows, 4) * outputs / 4},
             {64},
             {as_float4s(input(in)), as_float4s(input(weights)), as_float4s(output(out, outputs)),
              value<cl_uint>(rows), value<cl_uint>(inputs / 4), value<cl_uint>(outputs / 4),
              value<cl_uint>(relu)},
             target});
    };
    trial(3, 4, 4, 0);
    trial(1, 4, 4, 1);
    trial(9, 12, 8, 2);
    trial(23, 8, 12, 0);
    trial(2, 256, 4, 0);
    trial(1, 4, 256, 1);
    const std::size_t wide = std::min<std::size_t>(trials.large(8), 256);  // The widest layer.
    trial(5, wide, wide, 1);
    trial(trials.large(15), 4, 4, 1);
    // 64 work-items read 1 float4 of biases, 8 of weights and 8 of `in`, and write 4.
    trial(16, 8, 64, 1, Target{.global = 64 * 26});
}
