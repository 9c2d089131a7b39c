// The shapes of rungs 1 to 10: which are good, which `--tune` tries, and what each needs.
#pragma once

#include "ladder.hpp"

namespace fast_matmul {

/// Shapes that did well in measurements, then ever smaller ones for devices with less room.
std::vector<Shape> square_shapes(const cl::Device& device, const Task& task);     // Rungs 1 to 3.
std::vector<Shape> tile_shapes(const cl::Device& device, const Task& task);       // Rungs 4 to 7.
std::vector<Shape> pipelined_shapes(const cl::Device& device, const Task& task);  // Rung 8.
std::vector<Shape> panel_shapes(const cl::Device& device, const Task& task);      // Rungs 9 and 10.

/// The shapes that `--tune` tries.
std::vector<Shape> square_grid(const cl::Device& device, const Task& task);
std::vector<Shape> tile_grid(const cl::Device& device, const Task& task);
std::vector<Shape> panel_grid(const cl::Device& device, const Task& task);

/// Each is named after the first rung that has these needs.
Needs naive_needs(const Shape& shape, const Task& task);
Needs local_tiles_needs(const Shape& shape, const Task& task);
Needs register_tiles_needs(const Shape& shape, const Task& task);
Needs vector_loads_needs(const Shape& shape, const Task& task);
Needs warp_tiles_needs(const Shape& shape, const Task& task);
Needs double_buffer_needs(const Shape& shape, const Task& task);
Needs micro_kernel_needs(const Shape& shape, const Task& task);
Needs packed_panels_needs(const Shape& shape, const Task& task);

}  // namespace fast_matmul
