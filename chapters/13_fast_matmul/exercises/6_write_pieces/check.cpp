#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t tiles, std::size_t iterations, std::size_t per_item) {
        const Ints values = trials.numbers<cl_int>(tiles * iterations);
        const std::size_t items = divide_up(values.size(), per_item);
        const Ints before(items + tiles, -1);
        Ints slots = before;
        for (std::size_t i = 0; i < values.size(); ++i) {
            cl_int& slot = slots[i / per_item + i / iterations];
            slot = values[i] + (i % per_item == 0 || i % iterations == 0 ? 0 : slot);
        }
        trials.launch({fmt::format("{} x {} iterations, {} for each", tiles, iterations, per_item),
                       {items},
                       any_group(items),
                       {input(values), in_out(before, slots), value<cl_uint>(tiles),
                        value<cl_uint>(iterations), value<cl_uint>(per_item)}});
    };
    trial(3, 5, 4);
    trial(1, 1, 1);
    trial(5, 6, 3);
    trial(7, 4, 4);
    trial(2, 37, 1);
    trial(47, 3, 3);
    trial(trials.large(67), 7, 5);
}
