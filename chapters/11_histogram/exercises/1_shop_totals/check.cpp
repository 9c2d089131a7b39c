#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    for (const std::size_t count : trials.lengths()) {
        const Bytes shops = trials.random.integers<cl_uchar>(count, 0, 5);
        const Uints amounts = trials.numbers<cl_uint>(count);
        Uints totals(6, 0);
        for (std::size_t i = 0; i < count; ++i) {
            totals[shops[i]] += amounts[i];
        }
        trials.launch(
            {label(count),
             {count},
             {16},
             {input(shops), input(amounts), in_out(Uints(6, 0), totals), value<cl_uint>(count)}});
    }
}
