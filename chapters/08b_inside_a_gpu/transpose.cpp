#include "transpose.hpp"

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"

namespace inside_a_gpu {
namespace {

/// A kernel that was built for groups of `tile` by `rows` work-items.
struct Built {
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl_uint> kernel;
    std::size_t tile;
    std::size_t rows;
};

/// Builds for groups of 32 by 8, or for smaller ones if the device has no room for those. A group
/// has fewer rows than its tile, so that each work-item has several loads in flight.
Built build_to_fit(const steps::Lab& lab, const steps::KernelFile& file, const char* name) {
    const cl_ulong local_bytes = lab.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    const std::size_t most_rows = lab.device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(1);
    for (std::size_t tile = steps::group_size(lab.device, 32);; tile /= 2) {
        const std::size_t rows = steps::divide_up(tile, 4);
        if (tile > 1 && (tile * (tile + 1) * sizeof(cl_int) > local_bytes || rows > most_rows)) {
            continue;
        }
        const std::string options = fmt::format("-D TILE={} -D ROWS={}", tile, rows);
        const cl::Kernel kernel{lab.build({file}, options), name};
        if (tile == 1 || steps::kernel_fits(kernel, lab.device, tile * rows)) {
            return {kernel, tile, rows};
        }
    }
}

}  // namespace

cl::Event transpose_naive(const steps::Lab& lab, const cl::Buffer& in, const cl::Buffer& out,
                          std::size_t width, std::size_t height) {
    auto [kernel, tile, rows] = build_to_fit(lab, kernels::naive, "naive");
    // One work-item for each element of `in`.
    const cl::NDRange range{steps::round_up(width, tile), steps::round_up(height, rows)};
    return kernel(cl::EnqueueArgs{lab.queue, range, cl::NDRange{tile, rows}}, in, out,
                  static_cast<cl_uint>(width), static_cast<cl_uint>(height));
}

cl::Event transpose_tiled(const steps::Lab& lab, const cl::Buffer& in, const cl::Buffer& out,
                          std::size_t width, std::size_t height) {
    auto [kernel, tile, rows] = build_to_fit(lab, kernels::tiled, "tiled");
    // One group for each tile. Dimension 0 runs down `in`, and so along the rows of `out`.
    const cl::NDRange range{steps::round_up(height, tile), steps::divide_up(width, tile) * rows};
    return kernel(cl::EnqueueArgs{lab.queue, range, cl::NDRange{tile, rows}}, in, out,
                  static_cast<cl_uint>(width), static_cast<cl_uint>(height));
}

cl::Event transpose_padded(const steps::Lab& lab, const cl::Buffer& in, const cl::Buffer& out,
                           std::size_t width, std::size_t height) {
    auto [kernel, tile, rows] = build_to_fit(lab, kernels::padded, "padded");
    // One group for each tile. Dimension 0 runs down `in`, and so along the rows of `out`.
    const cl::NDRange range{steps::round_up(height, tile), steps::divide_up(width, tile) * rows};
    return kernel(cl::EnqueueArgs{lab.queue, range, cl::NDRange{tile, rows}}, in, out,
                  static_cast<cl_uint>(width), static_cast<cl_uint>(height));
}

std::vector<Rung> rungs() {
    return {{"naive", transpose_naive}, {"tiled", transpose_tiled}, {"padded", transpose_padded}};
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
