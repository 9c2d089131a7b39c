// What both the launches of rungs 11 and 12 and the rules that choose their shapes need.
#pragma once

#include "13_fast_matmul/ladder.hpp"

namespace fast_matmul::tuned {

/// How the tiles of a product are divided among groups.
struct Cut {
    std::size_t tiles = 0;       ///< In all of C.
    std::size_t iterations = 0;  ///< Along k, in each tile.
    std::size_t whole = 0;       ///< The first tiles, which get a group each. The others are cut.
    std::size_t per_group = 0;   ///< How many iterations of the cut tiles each further group takes.
};

Cut cut_of(const Shape& shape, const Sizes& sizes);

/// Rung 11's shapes, from the shortest estimated time to the longest, then some for small devices.
std::vector<Shape> stream_k_shapes(const cl::Device& device, const Task& task);

/// True unless rung 8 can do the task, and its estimated time with any padding is shorter.
bool is_stream_k_faster(const cl::Device& device, const Task& task);

/// Rung 12's shapes, best first.
std::vector<Shape> thin_shapes(const cl::Device& device, const Task& task);

/// True if C has too few rows or columns for any of rung 11's tiles.
bool is_thin_faster(const cl::Device& device, const Task& task);

}  // namespace fast_matmul::tuned
