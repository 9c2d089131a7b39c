#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t size) {
        // One block that is all the same, then one with an odd pixel in each place in turn.
        Ints counts;
        Ints common;
        for (std::size_t odd = 0; odd <= size * size; ++odd) {
            const cl_int extreme = size % 2 == 0 ? CL_INT_MAX : 0;
            const cl_int count =
                odd == 0 ? extreme : trials.random.integers<cl_int>(1, 1, 99).front();
            Ints block(size * size, count);
            bool on_border = false;
            if (odd > 0 && size > 1) {
                const std::size_t row = (odd - 1) / size;
                const std::size_t col = (odd - 1) % size;
                block[odd - 1] += odd % 2 == 0 ? 1 : -1;
                on_border = row == 0 || col == 0 || row == size - 1 || col == size - 1;
            }
            counts.insert(counts.end(), block.begin(), block.end());
            common.push_back(on_border ? -1 : count);
        }
        // With four work-items in a group, one that does everything has four times its share.
        const Target target{.global = common.size() * 12 * size, .unevenness = 3};
        const std::size_t group = size == 3 ? 1 : 4;
        trials.launch({fmt::format("blocks of {0} by {0}", size),
                       {common.size() * group},
                       {group},
                       {input(counts), output(common), value<cl_int>(size)},
                       size == 9 ? std::optional{target} : std::nullopt});
    };
    for (const std::size_t size : {5, 1, 2, 3, 9}) {
        trial(size);
    }
    trials.interleave();
    trial(4);
}
