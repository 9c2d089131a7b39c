#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    constexpr std::size_t items = 16;
    // The first work-item to run may draw every ticket, so the others need only have tried.
    const Target target{.unevenness = items};
    const auto trial = [&](std::size_t count, std::size_t group = 1) {
        const Ints before = trials.numbers<cl_int>(count, 1, 9);
        const std::size_t done = count / 40 + (count > 1 ? 2 : 0);
        const Ints after =
            tabulate<cl_int>(count, [&](auto i) { return i < done ? before[i] : 2 * before[i]; });
        trials.launch({label(count),
                       {items},
                       {group},
                       {in_out(before, after), in_out(Uints{static_cast<cl_uint>(done)}, Uints{0}),
                        value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count);
    }
    trials.reverse_order();
    trial(37);
    trials.interleave();
    trial(37, items);
    trial(2, items);
}
