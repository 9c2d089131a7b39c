#include "seeded.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include <steps/random.hpp>

namespace sparse_matrix {
namespace {

/// `count` numbers below `size`, of which a few are very frequent: the most frequent eighth of the
/// numbers makes up half of the list, and the most frequent eighth of those makes up half of that.
std::vector<cl_uint> skewed(steps::Random& random, std::size_t count, std::size_t size) {
    std::vector<cl_uint> numbers = random.integers<cl_uint>(count, 0, 0xFFFF'FFFF);
    for (cl_uint& number : numbers) {
        // The size, times the cube of a fraction from 0 to 1.
        const std::uint64_t fraction = number;
        const std::uint64_t cube = (fraction * fraction >> 32U) * fraction >> 32U;
        const std::uint64_t place = cube * size >> 32U;
        // The factor is a prime above every size, so this only moves the frequent numbers apart.
        number = static_cast<cl_uint>((place + 1) * 2'654'435'761 % size);
    }
    return numbers;
}

}  // namespace

Matrix seeded_matrix(Rows kind, std::size_t size, std::size_t mean_length, std::uint32_t seed) {
    steps::Random random{seed};
    std::vector<std::size_t> lengths(size, kind == Rows::uneven ? 0 : mean_length);
    if (kind == Rows::uneven) {
        for (const cl_uint row : skewed(random, steps::element_count(size, mean_length), size)) {
            ++lengths[row];
        }
    }

    Matrix matrix{.starts = {0}};
    for (std::size_t row = 0; row < size; ++row) {
        const std::size_t length = std::min(lengths[row], size);
        // Numbers that never descend become different columns when each has its index added.
        std::vector<cl_uint> offsets;
        if (kind == Rows::banded) {
            const std::size_t first = std::min(row - std::min(row, length / 2), size - length);
            offsets.assign(length, static_cast<cl_uint>(first));
        } else {
            offsets = random.integers<cl_uint>(length, 0, static_cast<std::int64_t>(size - length));
            std::sort(offsets.begin(), offsets.end());
        }
        for (cl_uint i = 0; i < length; ++i) {
            matrix.columns.push_back(offsets[i] + i);
        }
        matrix.starts.push_back(static_cast<cl_uint>(matrix.columns.size()));
    }
    matrix.values = random.integers<float>(matrix.columns.size(), 1, 4);
    return matrix;
}

Graph seeded_graph(std::size_t nodes, std::uint32_t seed) {
    steps::Random random{seed};
    std::vector<std::size_t> degrees = random.integers<std::size_t>(nodes, 0, most_links_out);
    degrees.front() = most_links_out;  // So that even the smallest graph has a link.
    const std::vector<cl_uint> targets =
        skewed(random, std::accumulate(degrees.begin(), degrees.end(), std::size_t{0}), nodes);

    Graph graph{.nodes = nodes};
    graph.links.reserve(targets.size());
    for (cl_uint from = 0; from < nodes; ++from) {
        for (std::size_t i = 0; i < degrees[from]; ++i) {
            graph.links.push_back({from, targets[graph.links.size()]});
        }
    }
    remove_repeats(graph.links);
    return graph;
}

}  // namespace sparse_matrix
