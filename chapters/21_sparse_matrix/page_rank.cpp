#include "page_rank.hpp"

#include <numeric>

#include <steps/device.hpp>
#include <steps/reduction.hpp>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"
#include "plain_loop.hpp"

namespace sparse_matrix {
namespace {

std::vector<float> equal_ranks(std::size_t nodes) {
    std::vector<float> ranks(nodes, 1 / static_cast<float>(nodes));
    return ranks;
}

/// The last two parts of the plain loop's iteration.
template <class Number>
void update_on_host(const std::vector<Number>& received, std::vector<float>& ranks) {
    const double total = std::accumulate(received.begin(), received.end(), 0.0);
    const double rest = (1 - damping * total) / static_cast<double>(ranks.size());
    for (std::size_t node = 0; node < ranks.size(); ++node) {
        ranks[node] = static_cast<float>(damping * received[node] + rest);
    }
}

}  // namespace

Matrix link_matrix(const Graph& graph) {
    const std::vector<std::uint32_t> degrees = out_degrees(graph);
    Matrix matrix{.starts = std::vector<cl_uint>(graph.nodes + 1, 0),
                  .columns = std::vector<cl_uint>(graph.links.size()),
                  .values = std::vector<float>(graph.links.size())};
    // [begin compress]
    for (const Link& link : graph.links) {
        ++matrix.starts[link.to + 1];
    }
    std::partial_sum(matrix.starts.begin(), matrix.starts.end(), matrix.starts.begin());

    std::vector<cl_uint> next_entry = matrix.starts;
    for (const Link& link : graph.links) {
        const cl_uint entry = next_entry[link.to]++;
        matrix.columns[entry] = link.from;
        matrix.values[entry] = 1 / static_cast<float>(degrees[link.from]);
    }
    // [end compress]
    return matrix;
}

std::vector<float> rank_on_host(const Matrix& matrix, std::size_t iterations) {
    std::vector<float> ranks = equal_ranks(matrix.rows());
    for (std::size_t iteration = 0; iteration < iterations; ++iteration) {
        update_on_host(multiply(matrix, ranks), ranks);
    }
    return ranks;
}

std::vector<float> rank_with_transfers(const steps::Lab& lab, const Multiply& product,
                                       std::size_t nodes, std::size_t iterations) {
    std::vector<float> ranks = equal_ranks(nodes);
    std::vector<float> received(nodes);
    const cl::Buffer x = lab.allocate<float>(nodes, "x");
    const cl::Buffer y = lab.output<float>(nodes, "y");
    const std::size_t bytes = steps::size_in_bytes(ranks);
    // [begin transfers]
    for (std::size_t iteration = 0; iteration < iterations; ++iteration) {
        lab.queue.enqueueWriteBuffer(x, CL_TRUE, 0, bytes, ranks.data());
        product(x, y);
        lab.queue.enqueueReadBuffer(y, CL_TRUE, 0, bytes, received.data());
        update_on_host(received, ranks);
    }
    // [end transfers]
    return ranks;
}

std::vector<float> rank_on_device(const steps::Lab& lab, const Multiply& product, std::size_t nodes,
                                  std::size_t iterations) {
    cl::Kernel update_ranks{lab.build({kernels::update_ranks}), "update_ranks"};
    const std::size_t group = steps::group_size(update_ranks, lab.device, 256);
    const steps::Untimed untimed;  // Nobody reads these launches' events.
    // [begin resident]
    const cl::Buffer ranks = lab.upload(equal_ranks(nodes), "ranks");
    const cl::Buffer received = lab.output<float>(nodes, "received");
    const cl::Buffer total = lab.output<float>(1, "total");

    for (std::size_t iteration = 0; iteration < iterations; ++iteration) {
        product(ranks, received);
        steps::reduce_sum(lab, received, nodes, total);
        steps::launch(lab.queue, update_ranks, steps::round_up(nodes, group), group, received,
                      total, static_cast<float>(damping), ranks, static_cast<cl_uint>(nodes));
    }
    return lab.download<float>(ranks);
    // [end resident]
}

steps::Tolerance rank_tolerance(const Matrix& matrix) {
    // An iteration rounds once for each entry of a row, and a few dozen times in the total and the
    // update. Each later iteration multiplies that error by the damping, and the errors add up.
    return {.relative = steps::rounding_error(longest_row(matrix) + 64) / (1 - damping)};
}

}  // namespace sparse_matrix
