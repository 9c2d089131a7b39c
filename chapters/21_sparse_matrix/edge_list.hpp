// Reading a graph from a list of edges. your-graph.md describes the forms that a file may have.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>

#include "graph.hpp"

namespace sparse_matrix {

/// Is told how large the graph is, or has become so far. It throws to refuse that size.
using SizeCheck = std::function<void(std::size_t nodes, std::size_t links)>;

struct EdgeList {
    Graph graph;            ///< It has at least one link, and no link twice.
    std::size_t edges = 0;  ///< The lines of the file that hold an edge.
    bool undirected;        ///< True if each edge became a link in both directions.
    std::string columns;    ///< If the file has a header: which columns were read, in words.
};

/// Reads the file. Its edges are undirected if it says so, or if `undirected` is true.
/// Throws steps::InputError, with the number of the line, for anything that it cannot read.
EdgeList read_edge_list(const std::filesystem::path& path, bool undirected,
                        const SizeCheck& check_size);

}  // namespace sparse_matrix
