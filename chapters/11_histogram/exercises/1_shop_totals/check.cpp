#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::uint8_t last_shop) {
        const Bytes shops = trials.random.integers<cl_uchar>(count, 0, last_shop);
        const Uints amounts = trials.numbers<cl_uint>(count);
        const Uints zeros(last_shop + 1U);
        Uints totals = zeros;
        for (std::size_t i = 0; i < count; ++i) {
            totals[shops[i]] += amounts[i];
        }
        trials.launch(
            {label(count),
             {count},
             any_group(count),
             {input(shops), input(amounts), in_out(zeros, totals), value<cl_uint>(count)}});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, count == 20 ? 255 : 5);
    }
    trials.interleave();
    trial(37, 5);
}
