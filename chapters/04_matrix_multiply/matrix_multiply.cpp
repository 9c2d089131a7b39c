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

using cl::Buffer;
using ProductKernel = cl::KernelFunctor<Buffer, Buffer, Buffer, cl_uint, cl_uint, cl_uint>;

// [begin naive]
Product multiply_naive(const steps::Lab& lab, const Matrix& a, const Matrix& b) {
    ProductKernel kernel{lab.build({kernels::naive}), "naive"};
    const Buffer a_buffer = lab.upload(a.values, "a");
    const Buffer b_buffer = lab.upload(b.values, "b");
    const Buffer c_buffer = lab.output<cl_int>(steps::element_count(a.rows, b.cols), "c");

    const cl::NDRange range{steps::round_up(b.cols, 8), steps::round_up(a.rows, 8)};
    const cl::Event done = kernel(cl::EnqueueArgs{lab.queue, range}, a_buffer, b_buffer, c_buffer,
                                  static_cast<cl_uint>(a.rows), static_cast<cl_uint>(b.cols),
                                  static_cast<cl_uint>(a.cols));
    return {{a.rows, b.cols, lab.download<cl_int>(c_buffer)}, steps::event_ms(done)};
}
// [end naive]

// [begin build]
cl::Kernel build_tiled(const steps::Lab& lab, std::size_t tile) {
    return {lab.build({kernels::tiled}, fmt::format("-D TILE={}", tile)), "tiled"};
}
// [end build]

// [begin tile]
/// The largest tile, up to 16 by 16, that suits the matrices, the device and the kernel.
std::size_t choose_tile(const steps::Lab& lab, Sizes sizes) {
    // A tile much wider than the shortest side of a matrix would multiply mostly zeros.
    const std::size_t useful = std::bit_ceil(std::min({sizes.m, sizes.n, sizes.k}));
    const std::vector<std::size_t> sides = lab.device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    std::size_t tile = std::min({std::size_t{16}, useful, sides.at(0), sides.at(1)});

    const std::size_t items = lab.device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
    const cl_ulong local_bytes = lab.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    while (tile > 1 && (tile * tile > items || 2 * tile * tile * sizeof(cl_int) > local_bytes)) {
        tile /= 2;
    }

    // A kernel can have lower limits than its device. They are known only after it is built.
    while (tile > 1 && !steps::kernel_fits(build_tiled(lab, tile), lab.device, tile * tile)) {
        tile /= 2;
    }
    return tile;
}
// [end tile]

Product multiply_tiled(const steps::Lab& lab, const Matrix& a, const Matrix& b) {
    const Buffer a_buffer = lab.upload(a.values, "a");
    const Buffer b_buffer = lab.upload(b.values, "b");
    const Buffer c_buffer = lab.output<cl_int>(steps::element_count(a.rows, b.cols), "c");

    // [begin launch]
    const std::size_t tile = choose_tile(lab, {.m = a.rows, .n = b.cols, .k = a.cols});
    ProductKernel kernel{build_tiled(lab, tile)};

    // The range must be a whole number of work-groups in each dimension.
    const cl::NDRange range{steps::round_up(b.cols, tile), steps::round_up(a.rows, tile)};
    const cl::NDRange group{tile, tile};
    const cl::Event done = kernel(cl::EnqueueArgs{lab.queue, range, group}, a_buffer, b_buffer,
                                  c_buffer, static_cast<cl_uint>(a.rows),
                                  static_cast<cl_uint>(b.cols), static_cast<cl_uint>(a.cols));
    // [end launch]
    return {{a.rows, b.cols, lab.download<cl_int>(c_buffer)}, steps::event_ms(done), tile};
}

}  // namespace

Product multiply(const steps::Lab& lab, Method method, const Matrix& a, const Matrix& b) {
    if (a.cols != b.rows) {
        throw steps::InputError{"A must have as many columns as B has rows"};
    }
    return method == Method::naive ? multiply_naive(lab, a, b) : multiply_tiled(lab, a, b);
}

}  // namespace matrix_multiply
