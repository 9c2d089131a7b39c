// Rungs 11 and 12: tiles are cut along k into pieces, so that every compute unit has as much to do.
#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"
#include "gpu_pieces.hpp"
#include "internal/launch.hpp"

namespace fast_matmul {
namespace {

/// The range and the group of add_pieces: a layer of work-items for every four pieces of a tile.
std::pair<cl::NDRange, cl::NDRange> adders(const cl::Kernel& kernel, const cl::Device& device,
                                           const Shape& shape, const Cut& cut) {
    const cl_ulong room = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / sizeof(cl_float4);
    const std::size_t items = steps::group_size(kernel, device, std::min<cl_ulong>(room / 2, 256));
    const std::size_t layers = std::bit_floor(
        std::clamp<std::size_t>(cut.steps / cut.share / 4, 1, std::min<std::size_t>(items, 32)));
    const std::size_t quads = shape.tile.rows * shape.tile.cols / 4;
    const std::size_t across = std::min(items / layers, quads);
    return {{steps::round_up(quads, across), layers, cut.tiles - cut.whole}, {across, layers, 1}};
}

/// Launches `multiply` and then, if any tile was cut, `add_pieces`.
struct TwoKernels {
    cl::CommandQueue queue;
    cl::Kernel multiply, add;
    cl::NDRange range, group, add_range, add_group;
    cl_uint m, n, k, whole, share;
    cl::Buffer slots;

    std::vector<cl::Event> operator()(const cl::Buffer& a, const cl::Buffer& b,
                                      const cl::Buffer& c) {
        std::vector events{
            steps::launch(queue, multiply, range, group, m, n, k, a, b, c, whole, share, slots)};
        if (add_range[2] > 0) {
            const cl::LocalSpaceArg sums =
                cl::Local(add_group[0] * add_group[1] * sizeof(cl_float4));
            events.push_back(steps::launch(queue, add, add_range, add_group, m, n, k, whole, share,
                                           slots, c, sums));
        }
        return events;
    }
};

/// One group for each whole tile, and one for each share.
Plan in_pieces(const Shape& shape, const Sizes& sizes, const cl::NDRange& group) {
    const Cut cut = cut_of(shape, sizes);
    const std::size_t cut_tiles = cut.tiles - cut.whole;
    const std::size_t shares = steps::divide_up(cut_tiles * cut.steps, cut.share);
    const cl::NDRange range{(cut.whole + shares) * group[0], group[1]};
    const std::size_t scratch =
        std::max<std::size_t>(shares + cut_tiles, 1) * shape.tile.rows * shape.tile.cols;
    const auto prepare = [=](const steps::Lab& lab, const cl::Program& program) -> Launch {
        const cl::Kernel add{program, "add_pieces"};
        const auto [add_range, add_group] = adders(add, lab.device, shape, cut);
        return TwoKernels{.queue = lab.queue,
                          .multiply = {program, "multiply"},
                          .add = add,
                          .range = range,
                          .group = group,
                          .add_range = add_range,
                          .add_group = add_group,
                          .m = static_cast<cl_uint>(sizes.m),
                          .n = static_cast<cl_uint>(sizes.n),
                          .k = static_cast<cl_uint>(sizes.k),
                          .whole = static_cast<cl_uint>(cut.whole),
                          .share = static_cast<cl_uint>(cut.share),
                          .slots = lab.output<float>(scratch, "slots")};
    };
    return {.range = range,
            .group = group,
            .options = fmt::format("{} -D K_IN_FOURS={:d} -D N_IN_FOURS={:d}", build_options(shape),
                                   sizes.k % 4 == 0, sizes.n % 4 == 0),
            .scratch = scratch,
            .prepare = prepare};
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
