#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t tiles, std::size_t steps, std::size_t share) {
        const Ints values = trials.numbers<cl_int>(tiles * steps);
        const std::size_t items = divide_up(values.size(), share);
        const Ints before(items + tiles, -1);
        Ints slots = before;
        for (std::size_t i = 0; i < values.size(); ++i) {
            cl_int& slot = slots[i / share + i / steps];
            slot = values[i] + (i % share == 0 || i % steps == 0 ? 0 : slot);
        }
        trials.launch({fmt::format("{} x {} steps in shares of {}", tiles, steps, share),
                       {items},
                       any_group(items),
                       {input(values), in_out(before, slots), value<cl_uint>(tiles),
                        value<cl_uint>(steps), value<cl_uint>(share)}});
    };
    trial(3, 5, 4);
    trial(1, 1, 1);
    trial(5, 6, 3);
    trial(7, 4, 4);
    trial(2, 37, 1);
    trial(47, 3, 3);
    trial(trials.large(67), 7, 5);
}
