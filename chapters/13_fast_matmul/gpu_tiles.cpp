// Rungs 4 to 8: a work-group shares tiles in local memory, and each work-item keeps a patch of C in
// its registers.
#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "ladder.hpp"

namespace fast_matmul {
namespace {

std::size_t items_in_group(const Shape& shape) {
    return shape.tile.rows / shape.patch.rows * (shape.tile.cols / shape.patch.cols);
}

/// Large tiles pay only on a GPU, and only if there are enough to keep most compute units busy.
bool suits_large_tiles(const cl::Device& device, const Sizes& sizes) {
    if (steps::is_simulator(device)) {  // So that the inspector can show a GPU's shape.
        return sizes.m >= 128 && sizes.n >= 128;
    }
    const std::size_t tiles = steps::divide_up(sizes.m, 128) * steps::divide_up(sizes.n, 128);
    return steps::is_gpu(device) && 2 * tiles >= device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
}

/// Shapes that did well in measurements, then ever smaller ones. Put what `--tune` finds first.
std::vector<Shape> good_shapes(const cl::Device& device, const Sizes& sizes) {
    std::vector<Shape> shapes;
    if (suits_large_tiles(device, sizes)) {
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

std::vector<Shape> pipelined_shapes(const cl::Device& device, const Sizes& sizes) {
    std::vector<Shape> shapes = good_shapes(device, sizes);
    if (suits_large_tiles(device, sizes) && has_many_registers(device)) {
        shapes.insert(shapes.begin(), Shape{.tile = {128, 128, 8}, .patch = {8, 16}});
    }
    return shapes;
}

/// Tiles and patches that make groups of 64 to 256 work-items.
std::vector<Shape> grid(const cl::Device& /*device*/, const Sizes& /*sizes*/) {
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
    std::erase_if(shapes, [](const Shape& shape) {
        return items_in_group(shape) < 64 || items_in_group(shape) > 256;
    });
    return shapes;
}

// [begin patches]
/// One group for each tile of C, and in it one work-item for each patch.
Plan in_patches(const Shape& shape, const Sizes& sizes) {
    const auto [rows, cols, depth] = shape.tile;
    const std::size_t items = items_in_group(shape);
    return {.range = {steps::divide_up(sizes.n, cols) * items, steps::divide_up(sizes.m, rows)},
            .group = {items, 1},
            .local_bytes = (rows + cols) * depth * sizeof(float)};
}
// [end patches]

// [begin float4]
/// The same, with A and B padded so that every load is a whole, aligned float4.
Plan in_float4s(const Shape& shape, const Sizes& sizes) {
    const auto [rows, cols, depth] = shape.tile;
    const std::size_t padded_k = steps::round_up(sizes.k, depth);
    Plan plan = in_patches(shape, sizes);
    plan.a_copy = padded_copy(sizes.m, sizes.k, sizes.m, padded_k);
    plan.b_copy = padded_copy(sizes.k, sizes.n, padded_k, steps::round_up(sizes.n, 4));
    plan.local_bytes += depth * sizeof(cl_float4);  // A spare one in each line of A's tile.

    // Every work-item must have the same number of float4s to load.
    const std::size_t floats_at_once = 4 * items_in_group(shape);
    plan.is_valid = rows * depth % floats_at_once == 0 && cols * depth % floats_at_once == 0;
    return plan;
}
// [end float4]

/// The same, in whole warps of 4 by 8 patches.
Plan in_warps(const Shape& shape, const Sizes& sizes) {
    Plan plan = in_float4s(shape, sizes);
    plan.is_valid = plan.is_valid && shape.tile.rows % (4 * shape.patch.rows) == 0 &&
                    shape.tile.cols % (8 * shape.patch.cols) == 0;
    return plan;
}

/// The same, with two pairs of tiles.
Plan double_buffered(const Shape& shape, const Sizes& sizes) {
    Plan plan = in_warps(shape, sizes);
    plan.local_bytes *= 2;
    return plan;
}

}  // namespace

// OpenCL has no query for registers. NVIDIA allows a work-item 255.
bool has_many_registers(const cl::Device& device) {
    constexpr cl_uint nvidia_vendor_id = 0x10DE;
    return device.getInfo<CL_DEVICE_VENDOR_ID>() == nvidia_vendor_id;
}

std::vector<Rung> gpu_tile_rungs() {
    using namespace kernels;
    // clang-format off
    return {
        {4, "register_tiles", Suits::gpu, {patch, register_tiles}, in_patches, good_shapes, grid},
        {5, "vector_loads", Suits::gpu, {pad, patch, quads, single_buffer, vector_loads},
            in_float4s, good_shapes, grid},
        {6, "warp_tiles", Suits::gpu, {pad, patch, quads, single_buffer, warp_layout, warp_tiles},
            in_warps, good_shapes, grid},
        {7, "double_buffer", Suits::gpu, {pad, patch, quads, warp_layout, double_buffer},
            double_buffered, good_shapes, grid},
        {8, "pipelined", Suits::gpu, {pad, patch, quads, warp_layout, pipelined},
            double_buffered, pipelined_shapes, grid}};
    // clang-format on
}

}  // namespace fast_matmul
