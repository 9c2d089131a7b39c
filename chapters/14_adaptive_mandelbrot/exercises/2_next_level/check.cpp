#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count) {
        const Ints blocks = tabulate<cl_int>(count, [](auto i) { return 3 * i; });
        Ints common = trials.random.integers<cl_int>(count, -1, 1);
        common.front() = common.back() = -1;
        Ints next;
        for (std::size_t i = 0; i < count; ++i) {
            for (cl_int part = 0; common[i] == -1 && part < 4; ++part) {
                next.push_back(4 * blocks[i] + part);
            }
        }
        const Uints waiting{static_cast<cl_uint>(next.size())};
        trials.launch({label(count),
                       {count},
                       any_group(count),
                       {input(blocks), input(common), in_any_order(output(next)),
                        in_out(Uints{0}, waiting), value<cl_uint>(count)}});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count);
    }
    trials.interleave();
    trial(37);
}
