#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto product_of =
        [&](const Uints& lengths) -> std::pair<std::string, std::vector<Argument>> {
        const std::size_t rows = lengths.size();
        Uints starts(rows + 1, 0);
        std::partial_sum(lengths.begin(), lengths.end(), starts.begin() + 1);
        const Uints columns =
            trials.random.integers<cl_uint>(starts.back(), 0, static_cast<std::int64_t>(rows) - 1);
        const Floats values = halved(trials.digits<float>(starts.back()));
        const Floats x = trials.digits<float>(rows);
        const Floats y = tabulate<float>(rows, [&](std::size_t row) {
            float sum = 0;
            for (cl_uint entry = starts[row]; entry < starts[row + 1]; ++entry) {
                sum += values[entry] * x[columns[entry]];
            }
            return sum;
        });
        return {fmt::format("{} rows and {} entries", rows, starts.back()),
                {input(starts), input(columns), varied(input(values)), varied(input(x)), output(y),
                 value<cl_uint>(rows), value<cl_uint>(starts.back())}};
    };
    const auto trial = [&](const Uints& lengths) {
        const auto [name, arguments] = product_of(lengths);
        trials.plan({name, arguments});
    };
    trial({2, 0, 3, 1, 0});
    trial({1});
    trial({1100, 0, 0, 257, 256, 33, 1025});  // Long rows come first, last and side by side.
    trial({3, 4200});                         // Longer than any row of the timed matrix.
    trial(Uints(67, 100));                    // Every row is long.
    trial(trials.random.integers<cl_uint>(37, 0, 140));
    trial(trials.random.integers<cl_uint>(1031, 0, 2));

    Uints lengths = trials.random.integers<cl_uint>(2000, 0, 6);
    const Uints long_rows = trials.random.integers<cl_uint>(20, 0, 1999);
    for (cl_uint i = 0; i < long_rows.size(); ++i) {
        lengths[long_rows[i]] = std::max(3000 / (i + 1), 100U);
    }
    const auto [name, arguments] = product_of(lengths);
    trials.plan({name, arguments, TimeTarget{.microseconds = 50, .copies = 100}});
}
