#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    for (const std::size_t length : trials.lengths()) {
        const std::size_t count = length + 1;
        const Ints in = trials.numbers<cl_int>(count, 0, 99);
        const Ints out = tabulate<cl_int>(length, [&](auto i) { return in[i + 1] - in[i]; });
        trials.launch({label(count),
                       {count},
                       any_group(length),
                       {input(in), output(out), value<cl_uint>(count)}});
    }
}
