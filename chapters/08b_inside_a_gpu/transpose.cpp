#include "transpose.hpp"

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"

namespace inside_a_gpu {
namespace {

/// A group has fewer rows than its tile, so that each work-item has several loads under way.
std::size_t rows_for(std::size_t tile) {
    return steps::divide_up(tile, 4);
}

cl::Kernel build_kernel(const steps::Lab& lab, const Rung& rung, std::size_t tile) {
    const std::string options = fmt::format("-D TILE={} -D ROWS={}", tile, rows_for(tile));
    return {lab.build(rung.files, options), rung.name.c_str()};
}

/// As wide as a warp, or less on a small device.
std::size_t choose_tile(const steps::Lab& lab, const Rung& rung) {
    const cl_ulong local_bytes = lab.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    const std::size_t most_rows = lab.device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(1);
    std::size_t tile = steps::group_size(lab.device, 32);
    while (
        tile > 1 &&
        (tile * (tile + 1) * sizeof(cl_int) > local_bytes || rows_for(tile) > most_rows ||
         !steps::kernel_fits(build_kernel(lab, rung, tile), lab.device, tile * rows_for(tile)))) {
        tile /= 2;
    }
    return tile;
}

}  // namespace

std::vector<Rung> rungs() {
    return {
        {.name = "naive", .files = {kernels::naive}},
        {.name = "tiled", .files = {kernels::through_tile, kernels::tiled}, .has_tile = true},
        {.name = "padded", .files = {kernels::through_tile, kernels::padded}, .has_tile = true}};
}

Transposer::Transposer(const steps::Lab& lab, const Rung& rung)
    : queue_{lab.queue},
      has_tile_{rung.has_tile},
      tile_{choose_tile(lab, rung)},
      kernel_{build_kernel(lab, rung, tile_)} {}

cl::Event Transposer::enqueue(const cl::Buffer& in, const cl::Buffer& out, std::size_t width,
                              std::size_t height) {
    // One group for each tile, in the order of `out`; or one work-item for each element of `in`.
    const std::size_t rows = rows_for(tile_);
    const cl::NDRange range =
        has_tile_
            ? cl::NDRange{steps::round_up(height, tile_), steps::divide_up(width, tile_) * rows}
            : cl::NDRange{steps::round_up(width, tile_), steps::round_up(height, rows)};
    return kernel_(cl::EnqueueArgs{queue_, range, cl::NDRange{tile_, rows}}, in, out,
                   static_cast<cl_uint>(width), static_cast<cl_uint>(height));
}

std::vector<cl_int> transpose_on_cpu(const std::vector<cl_int>& in, std::size_t width,
                                     std::size_t height) {
    std::vector<cl_int> out(in.size());
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            out[x * height + y] = in[y * width + x];
        }
    }
    return out;
}

}  // namespace inside_a_gpu
