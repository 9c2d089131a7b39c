// Rung 13: a work-item computes a block of C, and packs as much of B at a time as its cache holds.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"
#include "rungs.hpp"

namespace fast_matmul::tuned {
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

/// The floats that are packed from A at each depth. This is STRIP_ROWS in the kernel.
std::size_t strip_rows(const Shape::Patch& patch, const steps::MatmulOptions& options) {
    return options.transpose_a ? 16 * patch.rows : 0;
}

/// C in `down` x `across` blocks of whole patches. Each iteration along k packs as many depths as
/// fit in `floats`, with `strip` of them at each depth for A.
Shape in_blocks(const Sizes& sizes, const Shape::Patch& patch, std::size_t down, std::size_t across,
                std::size_t floats, std::size_t strip) {
    const std::size_t rows = steps::round_up(steps::divide_up(sizes.m, down), patch.rows);
    const std::size_t cols = steps::round_up(steps::divide_up(sizes.n, across), patch.cols);
    const std::size_t deepest = std::max<std::size_t>(floats / (cols + strip), 1);
    const std::size_t iterations = steps::divide_up(sizes.k, deepest);
    return {.tile = {rows, cols, steps::divide_up(sizes.k, iterations)}, .patch = patch};
}

// [begin estimate]
/// The work of the busiest core at each depth. Packing a row of B costs about as much as 16 rows of
/// products, and reading a column of A as much as 16 columns. A narrow patch needs more loads for
/// each product.
double estimate(const Shape& shape, const Sizes& sizes, std::size_t cores, std::size_t width) {
    const std::size_t blocks =
        steps::divide_up(sizes.m, shape.tile.rows) * steps::divide_up(sizes.n, shape.tile.cols);
    const std::size_t work =
        steps::divide_up(blocks, cores) * (shape.tile.rows + 16) * (shape.tile.cols + 16);
    const double vectors = static_cast<double>(shape.patch.cols) / static_cast<double>(width);
    return static_cast<double>(work) * (1 + 0.5 / (vectors * vectors));
}
// [end estimate]

/// For each patch, the best way to divide C among the cores. The best of those comes first.
std::vector<Shape> good_shapes(const cl::Device& device, const Task& task) {
    const Sizes& sizes = task.sizes;
    const std::size_t width = vector_width(device);
    const std::size_t cores = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    const std::size_t floats = floats_to_pack(device);
    // With few rows, reading B takes most of the time, and that is fastest in long runs. Those of a
    // transposed B go along k. In a small local memory, a block leaves room for 32 depths.
    const std::size_t wanted = sizes.m > 32 ? 256 : task.options.transpose_b ? 64 : 1024;
    const std::size_t widest = std::clamp<std::size_t>(floats / 32, 1, wanted);
    const std::size_t fewest = steps::divide_up(sizes.n, widest);

    std::multimap<double, Shape> best;
    for (const Shape::Patch& patch : patches_for(device, sizes)) {
        const std::size_t strip = strip_rows(patch, task.options);
        std::map<double, Shape> ways;
        for (std::size_t down = 1; down <= cores; ++down) {
            for (std::size_t across = fewest; across < fewest + cores; ++across) {
                const Shape shape = in_blocks(sizes, patch, down, across, floats, strip);
                ways.emplace(estimate(shape, sizes, cores, width), shape);
            }
        }
        best.insert(*ways.begin());
    }
    std::vector<Shape> shapes(best.size());
    std::transform(best.begin(), best.end(), shapes.begin(),
                   [](const auto& way) { return way.second; });
    return shapes;
}

std::size_t local_bytes(const Shape& shape, const steps::MatmulOptions& options) {
    const std::size_t strip = strip_rows(shape.patch, options);
    return (shape.tile.cols + strip) * shape.tile.depth * sizeof(float);
}

/// The tile's sizes are arguments, so that a new size of product seldom needs a new build.
Needs needs(const Shape& shape, const Task& task) {
    return {.group = {1, 1},
            .local_bytes = local_bytes(shape, task.options),
            .build_options = fmt::format("{} -D TRANSPOSE_A={:d} -D TRANSPOSE_B={:d}",
                                         shape_options({.patch = shape.patch}),
                                         task.options.transpose_a, task.options.transpose_b)};
}

Events launch_cache_blocks(const Job& job) {
    cl::Buffer& next = job.kernels.counter;
    if (next.get() == nullptr) {
        cl_uint zero = 0;
        next = {job.lab.context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, sizeof(zero), &zero};
    }
    // A driver may give one thread several groups at once, so there are more groups than cores.
    const std::size_t items =
        std::size_t{4} * job.lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    const Shape::Tile tile = job.shape.tile;
    return {steps::launch(job.lab.queue, job.kernels.multiply, items, 1, job.m, job.n, job.k, job.a,
                          job.b, job.c, static_cast<cl_uint>(tile.rows),
                          static_cast<cl_uint>(tile.cols), static_cast<cl_uint>(tile.depth), next,
                          cl::Local(local_bytes(job.shape, job.options)), job.options.alpha,
                          job.options.beta)};
}

/// With little local memory the blocks are small, and rung 10 is faster if it can do the task.
bool is_faster(const cl::Device& device, const Task& task) {
    return task.has_options() || floats_to_pack(device) >= 32'768;
}

}  // namespace

Rung cache_blocks_rung() {
    return {.number = 13,
            .name = "cache_blocks",
            .suits = Suits::cpu,
            .files = {kernels::vectors, kernels::packing, kernels::cache_blocks},
            .launch = launch_cache_blocks,
            .needs = needs,
            .good_shapes = good_shapes,
            .search_grid = good_shapes,
            .is_faster = is_faster};
}

bool is_counter_clear(const steps::Lab& lab, const Kernels& kernels) {
    return kernels.counter.get() == nullptr || lab.download<cl_uint>(kernels.counter).front() == 0;
}

}  // namespace fast_matmul::tuned
