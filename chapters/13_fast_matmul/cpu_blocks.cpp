// Rung 13: a work-item computes a block of C, and packs as much of B at a time as its cache holds.
#include <algorithm>
#include <map>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"
#include "ladder.hpp"

namespace fast_matmul {
namespace {

/// CPU drivers offer about as much local memory as one core has cache. Half is left for A and C.
std::size_t floats_to_pack(const cl::Device& device) {
    const cl_ulong bytes =
        std::min<cl_ulong>(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(), 768 << 10);
    return static_cast<std::size_t>(bytes) / 2 / sizeof(float);
}

/// Patches that fill the registers, from wide to narrow, with no more rows than C has.
std::vector<Shape::Patch> patches_for(const cl::Device& device, const Sizes& sizes) {
    const std::size_t width = vector_width(device);
    std::vector<Shape::Patch> patches{{6, 2 * width}, {8, width}};
    if (width == 16) {  // AVX-512 also has twice as many registers.
        patches = {{6, 64}, {8, 48}, {8, 32}, {8, 16}};
    }
    for (Shape::Patch& patch : patches) {
        patch.rows = std::min(patch.rows, sizes.m);
    }
    return patches;
}

// [begin blocks]
/// C in `down` x `across` blocks of whole patches, with steps along k that fill the packed block.
Shape in_blocks(const Sizes& sizes, const Shape::Patch& patch, std::size_t down, std::size_t across,
                std::size_t floats) {
    const std::size_t rows = steps::round_up(steps::divide_up(sizes.m, down), patch.rows);
    const std::size_t cols = steps::round_up(steps::divide_up(sizes.n, across), patch.cols);
    const std::size_t steps = steps::divide_up(sizes.k, std::max<std::size_t>(floats / cols, 1));
    return {.tile = {rows, cols, steps::divide_up(sizes.k, steps)}, .patch = patch};
}

/// The work of the busiest core at each depth. Packing a row of B costs about as much as 16 rows of
/// products, and reading a column of A as much as 16 columns. A narrow patch loads more.
double estimate(const Shape& shape, const Sizes& sizes, std::size_t cores, std::size_t width) {
    const std::size_t blocks =
        steps::divide_up(sizes.m, shape.tile.rows) * steps::divide_up(sizes.n, shape.tile.cols);
    const std::size_t work =
        steps::divide_up(blocks, cores) * (shape.tile.rows + 16) * (shape.tile.cols + 16);
    const double vectors = static_cast<double>(shape.patch.cols) / static_cast<double>(width);
    return static_cast<double>(work) * (1 + 0.5 / (vectors * vectors));
}
// [end blocks]

/// For each patch, the best way to share C among the cores; the best of those first.
std::vector<Shape> good_shapes(const cl::Device& device, const Sizes& sizes) {
    const std::size_t cores = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    const std::size_t floats = floats_to_pack(device);
    // With few rows the time goes on reading B, which is fastest in long runs.
    const std::size_t widest = std::min<std::size_t>(sizes.m <= 32 ? 1024 : 256, floats / 2);
    const std::size_t fewest = steps::divide_up(sizes.n, widest);

    std::multimap<double, Shape> best;
    for (const Shape::Patch& patch : patches_for(device, sizes)) {
        std::map<double, Shape> ways;
        for (std::size_t down = 1; down <= cores; ++down) {
            for (std::size_t across = fewest; across < fewest + cores; ++across) {
                const Shape shape = in_blocks(sizes, patch, down, across, floats);
                ways.emplace(estimate(shape, sizes, cores, vector_width(device)), shape);
            }
        }
        best.insert(*ways.begin());
    }
    std::vector<Shape> shapes(best.size());
    std::transform(best.begin(), best.end(), shapes.begin(),
                   [](const auto& way) { return way.second; });
    return shapes;
}

/// The tile's sizes are arguments, so that a new size of product seldom needs a new build.
Plan by_ticket(const Shape& shape, const Sizes& sizes) {
    const Shape::Tile tile = shape.tile;
    const std::size_t bytes = tile.cols * tile.depth * sizeof(float);
    const auto prepare = [=](const steps::Lab& lab, const cl::Program& program) -> Launch {
        // A driver may give one thread several groups at once, so there are some to spare.
        const std::size_t items =
            std::size_t{4} * lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
        const cl::Buffer next = lab.allocate<cl_uint>(1, "next");
        lab.queue.enqueueFillBuffer(next, cl_uint{0}, 0, sizeof(cl_uint));
        return [=, queue = lab.queue, kernel = cl::Kernel{program, "multiply"}](
                   const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c) mutable {
            return std::vector{
                steps::launch(queue, kernel, items, 1, static_cast<cl_uint>(sizes.m),
                              static_cast<cl_uint>(sizes.n), static_cast<cl_uint>(sizes.k), a, b, c,
                              static_cast<cl_uint>(tile.rows), static_cast<cl_uint>(tile.cols),
                              static_cast<cl_uint>(tile.depth), next, cl::Local(bytes))};
        };
    };
    return {.group = {1, 1},
            .local_bytes = bytes,
            .options = build_options({.patch = shape.patch}),
            .prepare = prepare};
}

/// With little local memory the blocks would be too small.
bool pays(const cl::Device& device, const Sizes& /*sizes*/) {
    return floats_to_pack(device) >= 32'768;
}

}  // namespace

std::vector<Rung> cpu_block_rungs() {
    using namespace kernels;
    // clang-format off
    return {{13, "cache_blocks", Suits::cpu, {vector_patch, cache_blocks},
                by_ticket, good_shapes, good_shapes, pays}};
    // clang-format on
}

}  // namespace fast_matmul
