// Rungs 1 to 3: a work-item computes one element of C, and a work-group a square of them.
#include "embedded_kernels.hpp"
#include "ladder.hpp"

namespace fast_matmul {
namespace {

Shape square(std::size_t side) {
    return {.tile = {side, side, side}};
}

std::vector<Shape> good_shapes(const cl::Device& /*device*/, const Sizes& /*sizes*/) {
    return {square(16), square(8), square(4), square(2), square(1)};
}

std::vector<Shape> grid(const cl::Device& /*device*/, const Sizes& /*sizes*/) {
    return {square(4), square(8), square(16), square(32)};
}

/// Neighbouring work-items go along a row of C.
Plan along_rows(const Shape& shape, const Sizes& sizes) {
    const std::size_t side = shape.tile.depth;
    return {.range = {steps::round_up(sizes.n, side), steps::round_up(sizes.m, side)},
            .group = {side, side}};
}

/// Neighbouring work-items go down a column of C.
Plan down_columns(const Shape& shape, const Sizes& sizes) {
    return along_rows(shape, {.m = sizes.n, .n = sizes.m});
}

Plan with_local_tiles(const Shape& shape, const Sizes& sizes) {
    Plan plan = along_rows(shape, sizes);
    plan.local_bytes = 2 * shape.tile.rows * shape.tile.cols * sizeof(float);
    return plan;
}

}  // namespace

std::vector<Rung> per_element_rungs() {
    using namespace kernels;
    return {
        {1, "naive", Suits::any, {row_times_column, naive}, down_columns, good_shapes, grid},
        {2, "coalesced", Suits::any, {row_times_column, coalesced}, along_rows, good_shapes, grid},
        {3, "local_tiles", Suits::gpu, {local_tiles}, with_local_tiles, good_shapes, grid}};
}

}  // namespace fast_matmul
