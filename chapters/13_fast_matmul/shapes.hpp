#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ladder.hpp"
#include "problem.hpp"

namespace fast_matmul {

/// The sizes that a kernel is built for.
struct Shape {
    std::size_t tile_rows = 1;   ///< A work-group computes a tile of C with this many rows...
    std::size_t tile_cols = 1;   ///< ...and this many columns...
    std::size_t tile_depth = 1;  ///< ...going this far along k in each step.
    std::size_t patch_rows = 1;  ///< A work-item computes a patch with this many rows...
    std::size_t patch_cols = 1;  ///< ...and this many columns.

    /// Equal if all five sizes are.
    bool operator==(const Shape&) const = default;
};

/// The shape as options for the kernel compiler: `-DTILE_ROWS=128` and so on.
std::string build_options(const Shape& shape);

/// The floats in one of the device's vector registers, for the CPU rungs: 4, 8 or 16.
std::size_t vector_width(const cl::Device& device);

/// The work-group that `rung` needs for `shape`, in two dimensions.
cl::NDRange group_of(const Rung& rung, const Shape& shape);

/// The shapes to use without a search, best first, of those that `device` has room for.
/// Throws steps::Unsupported, naming what the rung needs, if there is none.
std::vector<Shape> preferred_shapes(const Rung& rung, const cl::Device& device, const Sizes& sizes);

/// The shapes that `--tune` tries: the preferred one first, then a grid of others that fit.
std::vector<Shape> shapes_to_try(const Rung& rung, const cl::Device& device, const Sizes& sizes);

}  // namespace fast_matmul
