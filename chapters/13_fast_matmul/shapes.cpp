#include "shapes.hpp"

#include <steps/device.hpp>
#include <steps/sizes.hpp>

namespace fast_matmul {
namespace {

Shape square(std::size_t side) {
    return {.tile = {side, side, side}};
}

/// Large tiles are faster only on a GPU, and only if there are enough for most compute units.
bool suits_large_tiles(const cl::Device& device, const Sizes& sizes) {
    if (steps::is_simulator(device)) {  // So that the inspector can show a GPU's shape.
        return sizes.m >= 128 && sizes.n >= 128;
    }
    const std::size_t tiles = steps::divide_up(sizes.m, 128) * steps::divide_up(sizes.n, 128);
    return steps::is_gpu(device) && 2 * tiles >= device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
}

/// The floats in the padded copy of a matrix: none if it needs no padding.
std::size_t copy_floats(std::size_t rows, std::size_t cols, std::size_t to_rows,
                        std::size_t to_cols) {
    return rows == to_rows && cols == to_cols ? 0 : steps::element_count(to_rows, to_cols);
}

}  // namespace

// To keep a shape that `--tune` has found, put it first in one of these four lists.

std::vector<Shape> square_shapes(const cl::Device& /*device*/, const Task& /*task*/) {
    return {square(16), square(8), square(4), square(2), square(1)};
}

std::vector<Shape> tile_shapes(const cl::Device& device, const Task& task) {
    std::vector<Shape> shapes;
    if (suits_large_tiles(device, task.sizes)) {
        shapes = {{.tile = {128, 128, 16}, .patch = {8, 8}},
                  {.tile = {128, 128, 8}, .patch = {8, 8}}};
    }
    if (steps::is_gpu(device)) {
        shapes.push_back({.tile = {64, 64, 16}, .patch = {4, 4}});
    }
    for (const Shape::Tile tile : {Shape::Tile{32, 32, 8}, {16, 32, 8}, {8, 8, 4}, {4, 4, 4}}) {
        shapes.push_back({.tile = tile, .patch = {4, 4}});
    }
    return shapes;
}

std::vector<Shape> pipelined_shapes(const cl::Device& device, const Task& task) {
    std::vector<Shape> shapes = tile_shapes(device, task);
    if (suits_large_tiles(device, task.sizes) && has_many_registers(device)) {
        shapes.insert(shapes.begin(), Shape{.tile = {128, 128, 8}, .patch = {8, 16}});
    }
    return shapes;
}

/// The sums take most of the vector registers.
std::vector<Shape> panel_shapes(const cl::Device& device, const Task& /*task*/) {
    if (vector_width(device) == 16) {
        return {{.tile = {8, 32}, .patch = {8, 32}}};
    }
    return {{.tile = {6, 64}, .patch = {6, 16}}, {.tile = {6, 16}, .patch = {6, 16}}};
}

std::vector<Shape> square_grid(const cl::Device& /*device*/, const Task& /*task*/) {
    return {square(4), square(8), square(16), square(32)};
}

/// Tiles and patches that make groups of 64 to 256 work-items.
std::vector<Shape> tile_grid(const cl::Device& /*device*/, const Task& /*task*/) {
    const Shape::Tile tiles[] = {{64, 64},   {64, 128},  {128, 64},
                                 {128, 128}, {128, 256}, {256, 128}};
    const Shape::Patch patches[] = {{4, 4}, {4, 8}, {8, 4}, {8, 8}, {8, 16}, {16, 8}};
    std::vector<Shape> shapes;
    for (const Shape::Tile& tile : tiles) {
        for (const Shape::Patch& patch : patches) {
            shapes.push_back({.tile = {tile.rows, tile.cols, 8}, .patch = patch});
            shapes.push_back({.tile = {tile.rows, tile.cols, 16}, .patch = patch});
        }
    }
    std::erase_if(shapes,
                  [](const Shape& shape) { return shape.patches() < 64 || shape.patches() > 256; });
    return shapes;
}

/// Patches that fill up to 24 of the widest registers, with one or four of them in a tile.
std::vector<Shape> panel_grid(const cl::Device& /*device*/, const Task& /*task*/) {
    std::vector<Shape> shapes;
    for (const std::size_t cols : {16, 32, 64}) {
        for (const std::size_t rows : {4, 6, 8, 12}) {
            shapes.push_back({.tile = {rows, cols}, .patch = {rows, cols}});
            shapes.push_back({.tile = {rows, 4 * cols}, .patch = {rows, cols}});
        }
    }
    std::erase_if(shapes,
                  [](const Shape& shape) { return shape.patch.rows * shape.patch.cols / 16 > 24; });
    return shapes;
}

Needs naive_needs(const Shape& shape, const Task& /*task*/) {
    return {.group = {shape.tile.cols, shape.tile.rows}};
}

Needs local_tiles_needs(const Shape& shape, const Task& /*task*/) {
    const auto [rows, cols, depth] = shape.tile;
    return {.group = {cols, rows}, .local_bytes = (rows + cols) * depth * sizeof(float)};
}

Needs register_tiles_needs(const Shape& shape, const Task& /*task*/) {
    const auto [rows, cols, depth] = shape.tile;
    return {.group = {shape.patches(), 1}, .local_bytes = (rows + cols) * depth * sizeof(float)};
}

Needs vector_loads_needs(const Shape& shape, const Task& task) {
    const auto [rows, cols, depth] = shape.tile;
    const auto [m, n, k] = task.sizes;
    const std::size_t padded_k = steps::round_up(k, depth);
    const std::size_t floats_at_once = 4 * shape.patches();
    return {.group = {shape.patches(), 1},
            .local_bytes = (rows + 4 + cols) * depth * sizeof(float),
            .temporaries = {copy_floats(m, k, m, padded_k),
                            copy_floats(k, n, padded_k, steps::round_up(n, 4))},
            // Every work-item must have the same number of float4s to load.
            .is_valid = rows * depth % floats_at_once == 0 && cols * depth % floats_at_once == 0};
}

/// A tile must be whole warps of 4 by 8 patches.
Needs warp_tiles_needs(const Shape& shape, const Task& task) {
    Needs needs = vector_loads_needs(shape, task);
    needs.is_valid = needs.is_valid && shape.tile.rows % (4 * shape.patch.rows) == 0 &&
                     shape.tile.cols % (8 * shape.patch.cols) == 0;
    return needs;
}

Needs double_buffer_needs(const Shape& shape, const Task& task) {
    Needs needs = warp_tiles_needs(shape, task);
    needs.local_bytes *= 2;
    return needs;
}

/// A tile must be one patch.
Needs micro_kernel_needs(const Shape& shape, const Task& task) {
    const auto [m, n, k] = task.sizes;
    return {.group = {1, 1},
            .temporaries = {copy_floats(k, n, k, steps::round_up(n, shape.patch.cols))},
            .is_valid = shape.patches() == 1};
}

Needs packed_panels_needs(const Shape& shape, const Task& task) {
    const std::size_t padded_n = steps::round_up(task.sizes.n, shape.patch.cols);
    return {.group = {1, 1}, .temporaries = {steps::element_count(task.sizes.k, padded_n)}};
}

}  // namespace fast_matmul
