#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    for (const std::size_t count : trials.lengths()) {
        const Ints x = trials.numbers<cl_int>(count);
        const Ints y = trials.numbers<cl_int>(count);
        const cl_int factor =
            trials.random.integers<cl_int>(1, 2, 9).front() * (count == 20 ? -1 : 1);
        const Ints result = tabulate<cl_int>(count, [&](auto i) { return factor * x[i] + y[i]; });
        trials.launch(
            {label(count),
             {count},
             any_group(count),
             {input(x), input(y), output(result), value<cl_int>(factor), value<cl_uint>(count)}});
    }
}
