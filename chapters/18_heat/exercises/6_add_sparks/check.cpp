#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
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
             any_group(count),
             {input(places), input(amounts), in_out(before, after), value<cl_uint>(count)}});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, 6);
    }
    trial(trials.large(), trials.large());
    trials.interleave();
    trial(37, 6);
    trial(64, 1);  // The unluckiest work-item loses to every other one in its group.
}
