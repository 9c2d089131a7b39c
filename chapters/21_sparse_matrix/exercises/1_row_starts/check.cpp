#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t rows, std::size_t entries,
                           std::optional<Target> target = {}) {
        Uints row_of =
            trials.random.integers<cl_uint>(entries, 0, static_cast<std::int64_t>(rows) - 1);
        std::sort(row_of.begin(), row_of.end());
        const Uints starts = tabulate<cl_uint>(rows + 1, [&](std::size_t row) {
            const auto first = std::lower_bound(row_of.begin(), row_of.end(), row);
            return static_cast<cl_uint>(first - row_of.begin());
        });
        trials.launch(
            {fmt::format("{} rows and {} entries", rows, entries),
             {rows + 1},
             any_group(rows),
             {input(row_of), output(starts), value<cl_uint>(entries), value<cl_uint>(rows)},
             target});
    };
    trial(9, 14);
    trial(1, 1);
    trial(47, 3);  // Most rows are empty, among them the first and the last.
    trial(64, 131);
    trial(trials.large(), trials.large() + 30);
    trial(255, 2000, Target{.global = 256 * 30});
}
