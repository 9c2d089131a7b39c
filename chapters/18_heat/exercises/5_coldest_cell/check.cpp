#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](const Floats& cells, std::optional<Target> target) {
        const std::size_t count = cells.size();
        Uints coldest(divide_up(count, 16));
        for (std::size_t i = 0; i < count; ++i) {
            if (i % 16 == 0 || cells[i] < cells[coldest[i / 16]]) {
                coldest[i / 16] = static_cast<cl_uint>(i);
            }
        }
        trials.launch({label(count),
                       {count},
                       {16},
                       {input(cells), output(coldest), value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(trials.random.integers<float>(count, 1, 4), {});  // So few values make many ties.
    }
    trial(Floats(19, CL_FLT_MAX), {});
    // The coldest is at another place in each group, by a margin that an `int` would lose.
    trial(tabulate<float>(16 * 16, [](std::size_t i) { return i / 16 == i % 16 ? -0.5F : -0.25F; }),
          Target{.global = 300, .method = Method::tree});
}
