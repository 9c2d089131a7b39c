// PageRank in plain C++: the loop that the chapter ports, and the reference for every port of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "graph.hpp"

namespace sparse_matrix {

/// The fraction of its rank that a node sends along its links.
inline constexpr double damping = 0.85;

/// The milliseconds that each part of the loop took, over all iterations.
struct Profile {
    double follow_links = 0;
    double add_up = 0;
    double update_ranks = 0;

    double total() const { return follow_links + add_up + update_ranks; }
};

/// How many links leave each node.
std::vector<std::uint32_t> out_degrees(const Graph& graph);

/// The rank of each node after so many iterations. Adds the time of each part to `profile`.
std::vector<double> rank_plainly(const Graph& graph, std::size_t iterations, Profile& profile);

}  // namespace sparse_matrix
