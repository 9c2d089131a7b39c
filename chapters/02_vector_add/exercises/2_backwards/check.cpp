#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    for (const std::size_t count : trials.lengths()) {
        const Ints in = trials.numbers<cl_int>(count, 0, 99);
        const Ints out(in.rbegin(), in.rend());
        trials.launch({label(count),
                       {count},
                       any_group(count),
                       {input(in), output(out), value<cl_uint>(count)}});
    }
}
