// Rungs 9 and 10: a work-group is one work-item, which keeps a patch of C in a core's vector
// registers.
#include <algorithm>
#include <bit>

#include "embedded_kernels.hpp"
#include "ladder.hpp"

namespace fast_matmul {
namespace {

/// The sums take most of the vector registers. Put what `--tune` finds first.
std::vector<Shape> good_shapes(const cl::Device& device, const Sizes& /*sizes*/) {
    if (vector_width(device) == 16) {
        return {{.tile = {8, 32}, .patch = {8, 32}}};
    }
    return {{.tile = {6, 64}, .patch = {6, 16}}, {.tile = {6, 16}, .patch = {6, 16}}};
}

/// Patches that fill up to 24 of the widest registers, with one in a tile or four.
std::vector<Shape> grid(const cl::Device& /*device*/, const Sizes& /*sizes*/) {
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

/// One work-item for each tile, going down the columns of C so that they reuse the same part of B.
cl::NDRange tiles_of(const Shape& shape, const Sizes& sizes) {
    return {steps::divide_up(sizes.m, shape.tile.rows), steps::divide_up(sizes.n, shape.tile.cols)};
}

/// A tile is one patch, and the rows of B are padded to whole patches.
Plan in_patches(const Shape& shape, const Sizes& sizes) {
    return {.range = tiles_of(shape, sizes),
            .group = {1, 1},
            .b_copy =
                padded_copy(sizes.k, sizes.n, sizes.k, steps::round_up(sizes.n, shape.patch.cols)),
            .is_valid = shape.tile.cols == shape.patch.cols};
}

/// A tile is a few patches side by side, and B is packed into panels.
Plan in_panels(const Shape& shape, const Sizes& sizes) {
    const auto pack = [sizes](const steps::Lab& lab, const cl::Program& program,
                              const cl::Buffer& b, const cl::Buffer& panels) {
        constexpr cl_uint rows_each = 16;  // So that each write to a panel is a long, unbroken run.
        cl::KernelFunctor<cl_uint, cl_uint, cl_uint, cl::Buffer, cl::Buffer> kernel{program,
                                                                                    "pack"};
        const cl::NDRange range{steps::divide_up(sizes.k, rows_each)};
        return kernel(cl::EnqueueArgs{lab.queue, range, cl::NDRange{1}},
                      static_cast<cl_uint>(sizes.n), static_cast<cl_uint>(sizes.k), rows_each, b,
                      panels);
    };
    return {.range = tiles_of(shape, sizes),
            .group = {1, 1},
            .b_copy = Copy{sizes.k, steps::round_up(sizes.n, shape.patch.cols), pack}};
}

}  // namespace

std::size_t vector_width(const cl::Device& device) {
    const cl_uint native = device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>();
    return std::bit_floor(std::clamp<std::size_t>(native, 4, 16));
}

std::vector<Rung> cpu_panel_rungs() {
    using namespace kernels;
    // clang-format off
    return {{9, "micro_kernel", Suits::cpu, {pad, vector_patch, micro_kernel},
                in_patches, good_shapes, grid},
            {10, "packed_panels", Suits::cpu, {vector_patch, packed_panels},
                in_panels, good_shapes, grid}};
    // clang-format on
}

}  // namespace fast_matmul
