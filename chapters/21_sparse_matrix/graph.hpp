// A graph as a list of links.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace sparse_matrix {

struct Link {
    std::uint32_t from;
    std::uint32_t to;
};

struct Graph {
    std::size_t nodes = 0;  ///< The links number them from 0.
    std::vector<Link> links;
    std::vector<std::string> ids;  ///< What the user calls each node. If empty: 1, 2, 3 and so on.
};

inline std::string id_of(const Graph& graph, std::size_t node) {
    return graph.ids.empty() ? std::to_string(node + 1) : graph.ids[node];
}

/// Sorts the links by the node that they come from, and keeps one of each.
inline void remove_repeats(std::vector<Link>& links) {
    const auto key = [](const Link& link) { return std::tie(link.from, link.to); };
    std::sort(links.begin(), links.end(), [&](Link a, Link b) { return key(a) < key(b); });
    const auto same = [&](Link a, Link b) { return key(a) == key(b); };
    links.erase(std::unique(links.begin(), links.end(), same), links.end());
}

}  // namespace sparse_matrix
