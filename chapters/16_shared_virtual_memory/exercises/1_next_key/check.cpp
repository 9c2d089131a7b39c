#include "runner/check.hpp"

using namespace exercises;

namespace {

struct Tree {
    Ints left;
    Ints right;
};

/// Node n has the children 2n + 1 and 2n + 2.
Tree balanced(std::size_t nodes) {
    const auto child = [nodes](std::size_t n) { return n < nodes ? static_cast<cl_int>(n) : -1; };
    return {tabulate<cl_int>(nodes, [&](auto n) { return child(2 * n + 1); }),
            tabulate<cl_int>(nodes, [&](auto n) { return child(2 * n + 2); })};
}

/// What comes of inserting these one by one.
Tree grown(const Ints& keys) {
    Tree tree{Ints(keys.size(), -1), Ints(keys.size(), -1)};
    for (std::size_t n = 1; n < keys.size(); ++n) {
        cl_int root = 0;
        cl_int* link = &root;
        while (*link != -1) {
            link = keys[n] < keys[*link] ? &tree.left[*link] : &tree.right[*link];
        }
        *link = static_cast<cl_int>(n);
    }
    return tree;
}

/// Puts `sorted` into the tree's nodes, from left to right.
Ints keys_of(const Tree& tree, const Ints& sorted) {
    Ints keys(sorted.size());
    std::size_t next = 0;
    const std::function<void(cl_int)> fill = [&](cl_int node) {
        if (node != -1) {
            fill(tree.left[node]);
            keys[node] = sorted[next++];
            fill(tree.right[node]);
        }
    };
    fill(0);
    return keys;
}

}  // namespace

void check(Trials& trials) {
    const auto trial = [&](const std::string& shape, const Tree& tree, std::size_t count,
                           std::optional<Target> target) {
        Ints sorted = trials.random.integers<cl_int>(tree.left.size(), 1, 3);
        sorted.front() = count % 2 == 0 ? 0 : sorted.front();
        std::partial_sum(sorted.begin(), sorted.end(), sorted.begin());
        Ints wanted = trials.random.integers<cl_int>(count, 0, sorted.back());
        wanted.back() = -1;
        wanted[count / 2] = sorted.back() + 1;
        wanted.front() = sorted.back();
        if (count == 64) {
            sorted.back() = wanted[1] = CL_INT_MAX;
            wanted[2] = CL_INT_MIN;
            wanted[3] = 0;
        }
        const Ints found = tabulate<cl_int>(count, [&](auto i) {
            const auto first = std::lower_bound(sorted.begin(), sorted.end(), wanted[i]);
            return first != sorted.end() ? *first : -1;
        });
        trials.launch({fmt::format("{} and a {} tree", label(count), shape),
                       {count},
                       any_group(count),
                       {input(keys_of(tree, sorted)), input(tree.left), input(tree.right),
                        input(wanted), output(found), value<cl_uint>(count)},
                       target});
    };
    trial("random", grown(trials.random.integers<cl_int>(50, 0, 999)), 37, {});
    trial("lopsided", grown(Ints(300, 0)), 20, {});
    for (const std::size_t count : trials.lengths()) {
        trial("balanced", balanced(count), count, {});
    }
    // Seven levels, and a few accesses on each.
    trial("balanced", balanced(127), 127, Target{.global = 127 * 7 * 8});
}
