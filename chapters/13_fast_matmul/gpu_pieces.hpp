// What the launches of rungs 11 and 12 share with the rules that choose their shapes.
#pragma once

#include "ladder.hpp"

namespace fast_matmul {

/// How the tiles of a product are shared among groups.
struct Cut {
    std::size_t tiles = 0;  ///< In all of C.
    std::size_t steps = 0;  ///< Along k, in each tile.
    std::size_t whole = 0;  ///< The first tiles, which get a group each. The others are cut.
    std::size_t share = 0;  ///< The steps of those that each further group takes.
};

Cut cut_of(const Shape& shape, const Sizes& sizes);

/// Rung 11's shapes, from the shortest estimated time to the longest, then some for small devices.
std::vector<Shape> stream_k_shapes(const cl::Device& device, const Sizes& sizes);

/// True unless rung 8's estimated time, with any padding, is shorter still.
bool stream_k_pays(const cl::Device& device, const Sizes& sizes);

/// Rung 12's shapes, best first.
std::vector<Shape> thin_shapes(const cl::Device& device, const Sizes& sizes);

/// True if C has too few rows or columns for any of rung 11's tiles.
bool thin_pays(const cl::Device& device, const Sizes& sizes);

}  // namespace fast_matmul
