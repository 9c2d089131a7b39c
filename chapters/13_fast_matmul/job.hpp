// The host functions of rungs 1 to 10, and what they are given.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

#include <steps/fast_matmul.hpp>
#include <steps/lab.hpp>

namespace fast_matmul {

/// The sizes that a kernel is built for.
struct Shape {
    /// A work-group computes a tile of C, and goes `depth` along k in each iteration.
    struct Tile {
        std::size_t rows = 1, cols = 1, depth = 1;
        bool operator==(const Tile&) const = default;
    } tile;

    /// A work-item computes a patch of that tile.
    struct Patch {
        std::size_t rows = 1, cols = 1;
        bool operator==(const Patch&) const = default;
    } patch;

    /// Rungs 11 and 12: how many groups the device runs at once. With 0, no tile is cut.
    std::size_t wave = 0;

    bool operator==(const Shape&) const = default;

    /// How many patches a tile has.
    std::size_t patches() const { return tile.rows / patch.rows * (tile.cols / patch.cols); }
};

/// A rung's kernels, built for one shape.
struct Kernels {
    cl::Kernel multiply;
    cl::Kernel helper;   ///< `pad`, `pack` or `add_pieces`, if the rung has one.
    cl::Buffer counter;  ///< Rung 13 keeps its counter here.
};

/// Gives a buffer of at least so many floats, which hold anything at all. A later product may be
/// given the same buffer again.
using Temporary = std::function<cl::Buffer(std::size_t floats, std::string_view name)>;

/// One product, C = A * B. A is m x k, and B is k x n.
struct Job {
    const steps::Lab& lab;
    Kernels& kernels;
    Shape shape;
    cl_uint m, n, k;
    const cl::Buffer& a;
    const cl::Buffer& b;
    const cl::Buffer& c;
    Temporary temporary;
    steps::MatmulOptions options;  ///< Only rungs 11 to 13 take any.
};

/// One for each kernel that was launched. They are null if the queue records no event times.
using Events = std::vector<cl::Event>;

Events launch_naive(const Job& job);           ///< Rung 1.
Events launch_coalesced(const Job& job);       ///< Rungs 2 and 3.
Events launch_register_tiles(const Job& job);  ///< Rung 4.
Events launch_vector_loads(const Job& job);    ///< Rungs 5 to 8.
Events launch_micro_kernel(const Job& job);    ///< Rung 9.
Events launch_packed_panels(const Job& job);   ///< Rung 10.

}  // namespace fast_matmul
