#include "plain_loop.hpp"

#include <algorithm>
#include <numeric>

#include <steps/timing.hpp>

namespace sparse_matrix {

std::vector<std::uint32_t> out_degrees(const Graph& graph) {
    std::vector<std::uint32_t> degrees(graph.nodes, 0);
    for (const Link& link : graph.links) {
        ++degrees[link.from];
    }
    return degrees;
}

std::vector<double> rank_plainly(const Graph& graph, std::size_t iterations, Profile& profile) {
    // [begin loop]
    const auto nodes = static_cast<double>(graph.nodes);
    const std::vector<std::uint32_t> degrees = out_degrees(graph);
    std::vector<double> ranks(graph.nodes, 1 / nodes);
    std::vector<double> received(graph.nodes);
    double total = 0;

    for (std::size_t iteration = 0; iteration < iterations; ++iteration) {
        profile.follow_links += steps::wall_ms([&] {
            std::fill(received.begin(), received.end(), 0.0);
            for (const Link& link : graph.links) {
                received[link.to] += ranks[link.from] / degrees[link.from];
            }
        });
        profile.add_up += steps::wall_ms([&] {
            total = std::accumulate(received.begin(), received.end(), 0.0);  // At most 1.
        });
        profile.update_ranks += steps::wall_ms([&] {
            const double rest = (1 - damping * total) / nodes;
            for (std::size_t node = 0; node < graph.nodes; ++node) {
                ranks[node] = damping * received[node] + rest;
            }
        });
    }
    // [end loop]
    return ranks;
}

}  // namespace sparse_matrix
