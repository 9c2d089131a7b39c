#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    for (const std::size_t count :
         {std::size_t{16}, std::size_t{48}, round_up(trials.large(), 16)}) {
        const Ints in = trials.numbers<cl_int>(count, 0, 99);
        const Ints out = tabulate<cl_int>(count, [&](auto i) { return in[i ^ 1U]; });
        trials.launch({label(count), {count}, {16}, {input(in), output(out)}});
    }
}
