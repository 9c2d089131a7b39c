// Rungs 11 and 12: tiles are cut along k into pieces, so that every compute unit has as much to do.
#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "gpu_pieces.hpp"

namespace fast_matmul {
namespace {

/// Each float4 of a tile is added up by a few layers of work-items: one for every four pieces.
cl::Event add_pieces(const Operands& on, const Shape& shape, const Sizes& sizes, const Cut& cut) {
    cl::KernelFunctor<cl_uint, cl_uint, cl_uint, cl_uint, cl_uint, cl::Buffer, cl::Buffer,
                      cl::LocalSpaceArg>
        kernel{on.program, "add_pieces"};
    const cl_ulong room = on.lab.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / sizeof(cl_float4);
    const std::size_t items =
        steps::group_size(kernel.getKernel(), on.lab.device, std::min<cl_ulong>(room / 2, 256));
    const std::size_t layers = std::bit_floor(
        std::clamp<std::size_t>(cut.steps / cut.share / 4, 1, std::min<std::size_t>(items, 32)));
    const std::size_t quads = shape.tile.rows * shape.tile.cols / 4;
    const std::size_t across = std::min(items / layers, quads);
    const cl::EnqueueArgs launch{on.lab.queue,
                                 {steps::round_up(quads, across), layers, cut.tiles - cut.whole},
                                 {across, layers, 1}};
    return kernel(launch, static_cast<cl_uint>(sizes.m), static_cast<cl_uint>(sizes.n),
                  static_cast<cl_uint>(sizes.k), static_cast<cl_uint>(cut.whole),
                  static_cast<cl_uint>(cut.share), on.scratch, on.c,
                  cl::Local(across * layers * sizeof(cl_float4)));
}

/// One group for each whole tile and one for each share. Then, if tiles were cut, add_pieces.
Plan in_pieces(const Shape& shape, const Sizes& sizes, const cl::NDRange& group) {
    const Cut cut = cut_of(shape, sizes);
    const std::size_t cut_tiles = cut.tiles - cut.whole;
    const std::size_t sharers = steps::divide_up(cut_tiles * cut.steps, cut.share);
    const cl::NDRange range{(cut.whole + sharers) * group[0], group[1]};
    const auto launch = [=](const Operands& on) {
        cl::KernelFunctor<cl_uint, cl_uint, cl_uint, cl::Buffer, cl::Buffer, cl::Buffer, cl_uint,
                          cl_uint, cl::Buffer>
            multiply{on.program, "multiply"};
        std::vector events{
            multiply(cl::EnqueueArgs{on.lab.queue, range, group}, static_cast<cl_uint>(sizes.m),
                     static_cast<cl_uint>(sizes.n), static_cast<cl_uint>(sizes.k), on.a, on.b, on.c,
                     static_cast<cl_uint>(cut.whole), static_cast<cl_uint>(cut.share), on.scratch)};
        if (cut_tiles > 0) {
            events.push_back(add_pieces(on, shape, sizes, cut));
        }
        return events;
    };
    return {.range = range,
            .group = group,
            .options = fmt::format("-D K_IN_FOURS={:d} -D N_IN_FOURS={:d}", sizes.k % 4 == 0,
                                   sizes.n % 4 == 0),
            .scratch =
                std::max<std::size_t>(sharers + cut_tiles, 1) * shape.tile.rows * shape.tile.cols,
            .launch = launch};
}

/// Rung 8's groups, with its two pairs of tiles.
Plan with_tiles(const Shape& shape, const Sizes& sizes) {
    const auto [rows, cols, depth] = shape.tile;
    const std::size_t items = rows / shape.patch.rows * (cols / shape.patch.cols);
    Plan plan = in_pieces(shape, sizes, {items, 1});
    plan.local_bytes = 2 * (rows + 4 + cols) * depth * sizeof(float);
    return plan;
}

/// A row of patches, with a layer of work-items for each depth of a step.
Plan in_layers(const Shape& shape, const Sizes& sizes) {
    const auto [rows, cols, depth] = shape.tile;
    Plan plan = in_pieces(shape, sizes, {cols / shape.patch.cols, depth});
    plan.local_bytes = (rows * cols + 4) * depth * sizeof(float);
    return plan;
}

}  // namespace

// [begin cut]
Cut cut_of(const Shape& shape, const Sizes& sizes) {
    const std::size_t tiles =
        steps::divide_up(sizes.m, shape.tile.rows) * steps::divide_up(sizes.n, shape.tile.cols);
    const std::size_t steps = steps::divide_up(sizes.k, shape.tile.depth);
    const std::size_t last_wave = shape.wave == 0 ? 0 : tiles % shape.wave;
    return {.tiles = tiles,
            .steps = steps,
            .whole = tiles - last_wave,
            .share = last_wave == 0 ? steps : steps::divide_up(last_wave * steps, shape.wave)};
}
// [end cut]

std::vector<Rung> gpu_piece_rungs() {
    using namespace kernels;
    // clang-format off
    return {{11, "stream_k", Suits::gpu, {patch, quads, edges, pieces, piece_loop, stream_k},
                with_tiles, stream_k_shapes, stream_k_shapes, stream_k_pays},
            {12, "thin", Suits::gpu, {patch, edges, pieces, thin},
                in_layers, thin_shapes, thin_shapes, thin_pays}};
    // clang-format on
}

}  // namespace fast_matmul
