#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto is_even = [](cl_uint number) { return number % 2 == 0; };
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        const Uints values = trials.numbers<cl_uint>(count, 0, 99);
        Uints evens_before;
        cl_uint evens = 0;
        for (const cl_uint number : values) {
            evens_before.push_back(evens);
            evens += is_even(number) ? 1 : 0;
        }
        Uints ordered(count);
        std::partition_copy(values.begin(), values.end(), ordered.begin(), ordered.begin() + evens,
                            is_even);
        trials.launch({label(count),
                       {count},
                       any_group(count),
                       {input(values), input(evens_before), output(ordered), value<cl_uint>(evens),
                        value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    trial(128, Target{.global = 900});  // No work-item counts the even values again.
}
