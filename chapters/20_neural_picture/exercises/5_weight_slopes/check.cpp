#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t rows, std::size_t inputs, std::size_t outputs,
                           std::size_t slice_rows, std::optional<Target> target = {}) {
        const Floats in = halved(trials.digits<float>(rows * inputs));
        const Floats gradients = halved(trials.digits<float>(rows * outputs));
        const std::size_t slices = divide_up(rows, slice_rows);
        const Floats partial_sums =
            tabulate<float>({slices * (inputs + 1), outputs}, [&](auto line, auto j) {
                const std::size_t start = line / (inputs + 1) * slice_rows;
                const std::size_t i = line % (inputs + 1);
                float sum = 0;
                for (std::size_t row = start; row < std::min(start + slice_rows, rows); ++row) {
                    sum += (i < inputs ? in[row * inputs + i] : 1) * gradients[row * outputs + j];
                }
                return sum;
            });
        trials.launch(
            {fmt::format("rows = {}, in_cols4 = {}, out_cols4 = {} and slice_rows = {}", rows,
                         inputs / 4, outputs / 4, slice_rows),
             {slices * inputs / 4 * outputs / 4},
             {256},
             {as_float4s(input(in)), as_float4s(input(gradients)),
              as_float4s(output(partial_sums, outputs)), value<cl_uint>(rows),
              value<cl_uint>(inputs / 4), value<cl_uint>(outputs / 4), value<cl_uint>(slice_rows)},
             target});
    };
    trial(3, 4, 4, 2);
    trial(1, 4, 4, 1);
    trial(11, 12, 8, 4);
    trial(23, 8, 12, 5);
    trial(2, 256, 4, 2);
    trial(2, 4, 256, 2);
    const std::size_t wide = std::min<std::size_t>(trials.large(8), 256);  // The widest layer.
    trial(3, wide, wide, 2);
    trial(trials.large(50), 4, 4, trials.large(7) / 300 + 7);
    // 256 work-items read 2 float4s in each of 4 rows, and write 4. An eighth of them write a
    // fifth.
    trial(16, 32, 32, 4, Target{.global = 256 * 14});
}
