#include "matrix_multiply.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/timing.hpp>

#include "embedded_kernels.hpp"

namespace matrix_multiply {
namespace {

// [begin tile]
/// The largest tile, up to 16 by 16, that suits both the device and the matrices.
std::size_t choose_tile(const cl::Device& device, Sizes sizes) {
    const std::size_t items = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
    const cl_ulong local_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    const std::vector<std::size_t> sides = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();

    // A tile much wider than the thinnest side of a matrix would multiply mostly zeros.
    const std::size_t useful = std::bit_ceil(std::min({sizes.m, sizes.n, sizes.k}));
    std::size_t tile = std::min({std::size_t{16}, useful, sides.at(0), sides.at(1)});
    while (tile > 1 && (tile * tile > items || 2 * tile * tile * sizeof(cl_int) > local_bytes)) {
        tile /= 2;
    }
    return tile;
}
// [end tile]

cl::Kernel build_kernel(const steps::Lab& lab, Method method, std::size_t tile) {
    const bool tiled = method == Method::tiled;
    const std::string options = fmt::format("-D TILE={}", tile);
    return {lab.build({tiled ? kernels::tiled : kernels::naive}, options),
            tiled ? "tiled" : "naive"};
}

}  // namespace

Product multiply(const steps::Lab& lab, Method method, const Matrix& a, const Matrix& b) {
    if (a.cols != b.rows) {
        throw steps::InputError{"A must have as many columns as B has rows"};
    }
    const Sizes sizes{.m = a.rows, .n = b.cols, .k = a.cols};

    // A kernel may take smaller groups than its device does, and only the built kernel can tell.
    std::size_t tile = choose_tile(lab.device, sizes);
    while (tile > 1 &&
           !steps::kernel_fits(build_kernel(lab, method, tile), lab.device, tile * tile)) {
        tile /= 2;
    }
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint, cl_uint, cl_uint> kernel{
        build_kernel(lab, method, tile)};

    const cl::Buffer a_buffer = lab.upload(a.values, "a");
    const cl::Buffer b_buffer = lab.upload(b.values, "b");
    const cl::Buffer c_buffer = lab.output<cl_int>(steps::element_count(sizes.m, sizes.n), "c");

    // [begin launch]
    // The range must be a whole number of work-groups in each dimension.
    const cl::NDRange range{steps::round_up(sizes.n, tile), steps::round_up(sizes.m, tile)};
    const cl::NDRange group{tile, tile};
    const cl::Event done = kernel(cl::EnqueueArgs{lab.queue, range, group}, a_buffer, b_buffer,
                                  c_buffer, static_cast<cl_uint>(sizes.m),
                                  static_cast<cl_uint>(sizes.n), static_cast<cl_uint>(sizes.k));
    // [end launch]
    return {{sizes.m, sizes.n, lab.download<cl_int>(c_buffer)}, tile, steps::event_ms(done)};
}

}  // namespace matrix_multiply
