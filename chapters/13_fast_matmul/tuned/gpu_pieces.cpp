// Rungs 11 and 12: tiles are cut along k into pieces, so that all compute units have equal work.
#include "gpu_pieces.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"
#include "rungs.hpp"

namespace fast_matmul::tuned {
namespace {

/// The groups that compute pieces of the cut tiles.
std::size_t piece_groups(const Cut& cut) {
    return steps::divide_up((cut.tiles - cut.whole) * cut.iterations, cut.per_group);
}

/// The floats in the slots of all pieces. A kernel needs a buffer even if no tile is cut.
std::size_t slot_floats(const Shape& shape, const Cut& cut) {
    const std::size_t slots = std::max<std::size_t>(piece_groups(cut) + cut.tiles - cut.whole, 1);
    return slots * shape.tile.rows * shape.tile.cols;
}

/// add_pieces gets a layer of work-items for every four pieces of a tile.
cl::Event launch_add_pieces(const Job& job, const Cut& cut, const cl::Buffer& slots) {
    const cl::Device& device = job.lab.device;
    const cl_ulong room = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / sizeof(cl_float4);
    const std::size_t items =
        steps::group_size(job.kernels.helper, device, std::min<cl_ulong>(room / 2, 256));
    const std::size_t layers = std::bit_floor(std::clamp<std::size_t>(
        cut.iterations / cut.per_group / 4, 1, std::min<std::size_t>(items, 32)));
    const std::size_t float4s = job.shape.tile.rows * job.shape.tile.cols / 4;
    const std::size_t across = std::min(items / layers, float4s);
    const cl::NDRange range{steps::round_up(float4s, across), layers, cut.tiles - cut.whole};
    return steps::launch(
        job.lab.queue, job.kernels.helper, range, {across, layers, 1}, job.m, job.n, job.k,
        static_cast<cl_uint>(cut.whole), static_cast<cl_uint>(cut.per_group), slots, job.c,
        cl::Local(across * layers * sizeof(cl_float4)), job.options.alpha, job.options.beta);
}

/// Launches `multiply` and then, if any tile was cut, `add_pieces`.
Events launch_in_pieces(const Job& job, const cl::NDRange& group) {
    const Cut cut = cut_of(job.shape, {job.m, job.n, job.k});
    const cl::Buffer slots = job.temporary(slot_floats(job.shape, cut), "slots");
    const cl::NDRange range{(cut.whole + piece_groups(cut)) * group[0], group[1]};
    Events events{steps::launch(job.lab.queue, job.kernels.multiply, range, group, job.m, job.n,
                                job.k, job.a, job.b, job.c, static_cast<cl_uint>(cut.whole),
                                static_cast<cl_uint>(cut.per_group), slots, job.options.alpha,
                                job.options.beta)};
    if (cut.whole < cut.tiles) {
        events.push_back(launch_add_pieces(job, cut, slots));
    }
    return events;
}

Needs needs_in_pieces(const Shape& shape, const Task& task, const cl::NDRange& group,
                      std::size_t local_floats) {
    const auto [m, n, k] = task.sizes;
    const bool transpose_a = task.options.transpose_a;
    const bool transpose_b = task.options.transpose_b;
    return {
        .group = group,
        .local_bytes = local_floats * sizeof(float),
        .temporaries = {slot_floats(shape, cut_of(shape, task.sizes))},
        .build_options = fmt::format(
            "{} -D A_ALIGNED={:d} -D B_ALIGNED={:d} -D C_ALIGNED={:d} -D TRANSPOSE_A={:d} "
            "-D TRANSPOSE_B={:d} -D SCALED={:d} -D WIDE_STORES={:d}",
            shape_options(shape), (transpose_a ? m : k) % 4 == 0, (transpose_b ? k : n) % 4 == 0,
            n % 4 == 0, transpose_a, transpose_b, task.is_scaled(), n % 4 != 0 && k <= 256)};
}

Events launch_stream_k(const Job& job) {
    return launch_in_pieces(job, {job.shape.patches(), 1});
}

/// Rung 8's groups, with its two pairs of tiles.
Needs stream_k_needs(const Shape& shape, const Task& task) {
    const auto [rows, cols, depth] = shape.tile;
    const std::size_t spare = task.options.transpose_b ? 8 : 4;
    return needs_in_pieces(shape, task, {shape.patches(), 1}, 2 * (rows + cols + spare) * depth);
}

Events launch_thin(const Job& job) {
    return launch_in_pieces(job, {job.shape.patches(), job.shape.tile.depth});
}

/// How many depths a work-item of rung 12 loads at once: as many as fit in its registers.
int batch_of(const Shape& shape, const Sizes& sizes) {
    if (shape.patch.rows * shape.patch.cols > 16) {
        return 2;
    }
    return (sizes.m == 1 || sizes.n < 4) && sizes.k >= 8 * shape.tile.depth ? 8 : 4;
}

/// One row of patches, with a layer of work-items for each depth of an iteration.
Needs thin_needs(const Shape& shape, const Task& task) {
    const auto [rows, cols, depth] = shape.tile;
    Needs needs = needs_in_pieces(shape, task, {shape.patches(), depth}, (rows * cols + 4) * depth);
    needs.build_options += fmt::format(" -D BATCH={}", batch_of(shape, task.sizes));
    return needs;
}

}  // namespace

// [begin cut]
Cut cut_of(const Shape& shape, const Sizes& sizes) {
    const std::size_t tiles =
        steps::divide_up(sizes.m, shape.tile.rows) * steps::divide_up(sizes.n, shape.tile.cols);
    const std::size_t iterations = steps::divide_up(sizes.k, shape.tile.depth);
    const std::size_t last_wave = shape.wave == 0 ? 0 : tiles % shape.wave;
    return {.tiles = tiles,
            .iterations = iterations,
            .whole = tiles - last_wave,
            .per_group =
                last_wave == 0 ? iterations : steps::divide_up(last_wave * iterations, shape.wave)};
}
// [end cut]

Rung stream_k_rung() {
    using namespace kernels;
    return {.number = 11,
            .name = "stream_k",
            .suits = Suits::gpu,
            .files = {patch, edges, pieces, piece_loop, stream_k},
            .helper = {"add_pieces"},
            .launch = launch_stream_k,
            .needs = stream_k_needs,
            .good_shapes = stream_k_shapes,
            .search_grid = stream_k_shapes,
            .is_faster = is_stream_k_faster};
}

Rung thin_rung() {
    using namespace kernels;
    return {.number = 12,
            .name = "thin",
            .suits = Suits::gpu,
            .files = {patch, edges, pieces, thin},
            .helper = {"add_pieces"},
            .launch = launch_thin,
            .needs = thin_needs,
            .good_shapes = thin_shapes,
            .search_grid = thin_shapes,
            .is_faster = is_thin_faster};
}

}  // namespace fast_matmul::tuned
