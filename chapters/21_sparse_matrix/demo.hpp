#pragma once

#include <cstddef>
#include <filesystem>

#include "demo/run.hpp"
#include "graph.hpp"
#include "matrix.hpp"

namespace sparse_matrix {

/// Throws steps::InputError, with the limit, unless the device can hold such a matrix.
void require_room(const cl::Device& device, std::size_t rows, std::size_t entries);

/// Reads a file of edges, and prints how it was understood.
Graph load_graph(const cl::Device& device, const std::filesystem::path& path, bool undirected);

/// The milliseconds that a program spends on building and first launching the kernels of a port.
struct BuildTimes {
    double product = 0;  ///< item_per_row.
    double tuned = 0;    ///< The tuned product.
    double rest = 0;     ///< The sum and the update.
};

/// A lab builds each program only once, so call this before anything else uses the kernels.
BuildTimes time_builds(const demo::Run& run);

/// Prints a graph of five nodes in compressed rows, and its ranks.
void worked_example(demo::Run& run);

/// Profiles the plain loop, checks and times each port of it, and compares the products.
void port_page_rank(demo::Run& run, const Graph& graph, std::size_t iterations,
                    const BuildTimes& builds, bool both_tuned);

/// Checks and times each product on `matrix`, whose values must be small whole numbers.
/// Unless `both_tuned` is true, only the tuned kernel that suits the device runs.
void compare_products(demo::Run& run, const Matrix& matrix, bool both_tuned);

}  // namespace sparse_matrix
