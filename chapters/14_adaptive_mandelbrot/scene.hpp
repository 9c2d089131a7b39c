// What to draw, and the form of a drawing. The kernels and the CPU's reference share both.
#pragma once

#include <cstddef>
#include <vector>

#include <steps/opencl.hpp>

namespace adaptive_mandelbrot {

inline constexpr int fraction_bits = 28;  ///< Coordinates are whole numbers of 2^-28.
inline constexpr int root_size = 256;     ///< The side of the blocks that the host starts with.
inline constexpr int split = 4;           ///< A block splits into 4 by 4 parts.
inline constexpr int leaf_size = 16;      ///< A block this small is never split.

/// Below poison as a `cl_ushort`, so that no true count looks unwritten.
inline constexpr std::size_t max_iterations = 50'000;

/// A kernel argument: the kernels' Scene has the same six 32-bit fields in the same order.
struct Scene {
    cl_int width = 0;
    cl_int height = 0;
    cl_int left = 0;        ///< The real part of c in column 0.
    cl_int top = 0;         ///< The imaginary part of c in row 0.
    cl_int step = 0;        ///< From one pixel to the next.
    cl_int iterations = 0;  ///< A pixel that lasts this long counts as part of the set.

    std::size_t pixels() const;        ///< Width times height.
    std::size_t cells_in_row() const;  ///< A cell is leaf_size by leaf_size pixels.
    std::size_t cells() const;         ///< The cells that cover the picture.
};

/// The whole set if the picture is 4 by 3, and a cut through its middle at any other shape.
/// Throws steps::InputError above steps::max_pixels or max_iterations.
Scene make_scene(std::size_t width, std::size_t height, std::size_t iterations);

/// A square of pixels, laid out like the kernels' Block.
struct Block {
    cl_int x = 0;
    cl_int y = 0;
    cl_int size = 0;
};

/// The blocks of root_size that cover the picture.
std::vector<Block> root_blocks(const Scene& scene);

/// A picture before it has colours. Both arrays are stored row after row.
struct Drawing {
    std::vector<cl_ushort> counts;  ///< Each pixel's escape count.
    std::vector<cl_ushort> cells;   ///< The size of the block that filled each cell; 0 if none did.
};

}  // namespace adaptive_mandelbrot
