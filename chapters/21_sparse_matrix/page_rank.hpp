// The ports of the plain loop, in the order in which one would write them.
#pragma once

#include <cstddef>
#include <vector>

#include <steps/lab.hpp>
#include <steps/verify.hpp>

#include "graph.hpp"
#include "matrix.hpp"
#include "sparse_matrix.hpp"

namespace sparse_matrix {

/// The matrix whose product with the ranks is what each node receives. Row `r` has an entry for
/// each link into node `r`.
Matrix link_matrix(const Graph& graph);

/// The ranks, from the link matrix and with no device.
std::vector<float> rank_on_host(const Matrix& matrix, std::size_t iterations);

/// The ranks, with only the product on the device. Each iteration makes two transfers.
std::vector<float> rank_with_transfers(const steps::Lab& lab, const Multiply& product,
                                       std::size_t nodes, std::size_t iterations);

/// The ranks, with the whole loop on the device. The host waits only for the last download.
std::vector<float> rank_on_device(const steps::Lab& lab, const Multiply& product, std::size_t nodes,
                                  std::size_t iterations);

/// How far rounding may take a port's ranks from those of the plain loop.
steps::Tolerance rank_tolerance(const Matrix& matrix);

}  // namespace sparse_matrix
