#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    // Work-items that run one at a time never collide, so the values cannot show a missing retry.
    const std::string complaint =
        "The values are right here, but on a GPU another work-item can change the cell between "
        "your read and your write. Call atomic_cmpxchg in a loop.";
    const auto trial = [&](std::size_t count, std::size_t cell_count) {
        const Uints places =
            trials.random.integers<cl_uint>(count, 0, static_cast<std::int64_t>(cell_count) - 1);
        Floats amounts = trials.random.integers<float>(count, 1, 9);
        const Floats before = trials.digits<float>(cell_count);
        Floats after = before;
        for (std::size_t i = 0; i < count; ++i) {
            amounts[i] /= 4;  // Quarters add up exactly, in any order.
            after[places[i]] += amounts[i];
        }
        trials.launch(
            {label(count),
             {count},
             {16},
             {input(places), input(amounts), in_out(before, after), value<cl_uint>(count)},
             std::nullopt,
             {{"_cmpxchg", complaint}, {R"(\b(while|for|goto)\b)", complaint}}});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, 6);
    }
    trial(trials.large(), trials.large());
}
