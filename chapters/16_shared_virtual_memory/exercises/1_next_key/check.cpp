#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t count, std::optional<Target> target) {
        // A balanced tree: node n has the children 2n + 1 and 2n + 2.
        const auto child = [count](std::size_t node) {
            return node < count ? static_cast<cl_int>(node) : -1;
        };
        const Ints left = tabulate<cl_int>(count, [&](auto n) { return child(2 * n + 1); });
        const Ints right = tabulate<cl_int>(count, [&](auto n) { return child(2 * n + 2); });
        Ints sorted = trials.random.integers<cl_int>(count, 1, 3);
        std::partial_sum(sorted.begin(), sorted.end(), sorted.begin());
        Ints keys(count);
        std::size_t next = 0;
        const std::function<void(cl_int)> fill = [&](cl_int node) {
            if (node != -1) {
                fill(left[node]);
                keys[node] = sorted[next++];
                fill(right[node]);
            }
        };
        fill(0);

        Ints wanted = trials.random.integers<cl_int>(count, 0, sorted.back());
        wanted[count / 2] = sorted.back() + 1;
        wanted.front() = sorted.back();
        const Ints found = tabulate<cl_int>(count, [&](auto i) {
            const auto first = std::lower_bound(sorted.begin(), sorted.end(), wanted[i]);
            return first != sorted.end() ? *first : -1;
        });
        trials.launch({label(count),
                       {count},
                       {16},
                       {input(keys), input(left), input(right), input(wanted), output(found),
                        value<cl_uint>(count)},
                       target});
    };
    for (const std::size_t count : trials.lengths()) {
        trial(count, {});
    }
    trial(127, Target{.global = 127 * 7 * 8});  // Seven levels, and a few accesses on each.
}
