#include "runner/check.hpp"

using namespace exercises;

Ints distances_of(const Ints& links, std::size_t start, cl_int most_steps) {
    Ints distances(links.size() / 4, -1);
    std::vector<std::size_t> reached{start};
    distances[start] = 0;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const std::size_t from = reached[next];
        for (std::size_t i = 4 * from; i < 4 * from + 4 && distances[from] < most_steps; ++i) {
            const auto to = static_cast<std::size_t>(links[i]);
            if (links[i] != -1 && distances[to] == -1) {
                distances[to] = distances[from] + 1;
                reached.push_back(to);
            }
        }
    }
    return distances;
}

/// Each link leads to a node whose number differs by at most `reach`, or is missing.
Ints near_links(Trials& trials, cl_int count, cl_int reach) {
    Ints links = trials.random.integers<cl_int>(4 * static_cast<std::size_t>(count), -reach, reach);
    for (std::size_t i = 0; i < links.size(); ++i) {
        const cl_int to = static_cast<cl_int>(i / 4) + links[i];
        links[i] = to >= 0 && to < count ? to : -1;
    }
    return links;
}

void check(Trials& trials) {
    const auto trial = [&](const std::string& kind, const Ints& links, std::size_t start,
                           cl_int most_steps, std::optional<TimeTarget> time = {}) {
        const std::size_t count = links.size() / 4;
        trials.plan({fmt::format("{} {} and most_steps = {}", count, kind, most_steps),
                     {varied(input(links)), output(distances_of(links, start, most_steps)),
                      value<cl_int>(count), value<cl_int>(start), value<cl_int>(most_steps)},
                     time});
    };
    trial("nodes", near_links(trials, 12, 4), 3, 9);
    trial("node", {0, -1, 0, -1}, 0, 1);
    trial("nodes", near_links(trials, 70, 9), 69, 3);
    const Ints tree = tabulate<cl_int>(
        4 * 2500, [](std::size_t i) { return i + 1 < 2500 ? static_cast<cl_int>(i + 1) : -1; });
    trial("nodes in a tree", tree, 0, 6);  // Its last level is larger than any group.
    trial("nodes", near_links(trials, 1500, 40), 20, 60, TimeTarget{.microseconds = 50});

    trials.reverse_order();
    trial("nodes", near_links(trials, 200, 60), 100, 8);
    trials.interleave();
    trial("nodes", near_links(trials, 200, 60), 100, 8);
}
