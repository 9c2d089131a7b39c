#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    for (const std::size_t rows : trials.lengths()) {
        const std::size_t width = 2 + rows % 4;
        const Uints lengths =
            trials.random.integers<cl_uint>(rows, 0, static_cast<std::int64_t>(width));
        Ints columns =
            trials.random.integers<cl_int>(rows * width, 0, static_cast<std::int64_t>(rows) - 1);
        Floats values = halved(trials.digits<float>(rows * width));
        const Floats x = trials.digits<float>(rows);
        Floats y(rows, 0);
        for (std::size_t entry = 0; entry < columns.size(); ++entry) {
            if (entry / rows < lengths[entry % rows]) {
                y[entry % rows] += values[entry] * x[columns[entry]];
            } else {
                columns[entry] = -1;
                if (entry % 3 == 2) {  // Multiplying this by 0 does not remove it.
                    values[entry] = std::numeric_limits<float>::infinity();
                }
            }
        }
        trials.launch({fmt::format("{} rows and a width of {}", rows, width),
                       {rows},
                       any_group(rows),
                       {input(columns), input(values), input(x), output(y), value<cl_uint>(rows),
                        value<cl_uint>(width)}});
    }
}
