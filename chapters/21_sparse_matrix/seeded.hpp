// Graphs and square matrices that are made from a seed, for the demonstration, the tests and the
// benchmark.
#pragma once

#include <cstddef>
#include <cstdint>

#include "graph.hpp"
#include "matrix.hpp"

namespace sparse_matrix {

/// How the entries of a matrix are spread.
enum class Rows {
    banded,  ///< Every row has the same length, and its columns are next to the diagonal.
    even,    ///< Every row has the same length, and its columns are random.
    uneven,  ///< The lengths follow a power law, as in a graph of links. The columns are random.
};

/// A matrix of `size` rows and columns, with at most `mean_length` entries for each row on average.
/// The columns of a row are all different, and ascend. The values are whole numbers from 1 to 4, so
/// that a product with small whole numbers is exact.
Matrix seeded_matrix(Rows kind, std::size_t size, std::size_t mean_length, std::uint32_t seed);

/// The most links that leave one node of a seeded graph.
inline constexpr std::size_t most_links_out = 16;

/// A graph in which a few nodes receive very many links, and most nodes receive few.
Graph seeded_graph(std::size_t nodes, std::uint32_t seed);

}  // namespace sparse_matrix
