#include "matrix_multiply.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/poison.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>
#include <steps/timing.hpp>

#include "embedded_kernels.hpp"

namespace matrix_multiply {
namespace {

// [begin tile]
/// The largest tile, up to 16 by 16, that suits both the device and the matrices.
std::size_t choose_tile(const cl::Device& device, Shape shape) {
    const std::size_t items = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
    const cl_ulong local_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    const std::vector<std::size_t> sides = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();

    // A tile much wider than the thinnest side of a matrix would multiply mostly zeros.
    const std::size_t useful = std::bit_ceil(std::min({shape.m, shape.n, shape.k}));
    std::size_t tile = std::min({std::size_t{16}, useful, sides.at(0), sides.at(1)});
    while (tile > 1 && (tile * tile > items || 2 * tile * tile * sizeof(cl_int) > local_bytes)) {
        tile /= 2;
    }
    return tile;
}
// [end tile]

/// A kernel, and the tile that it was built for.
struct Built {
    cl::Kernel kernel;
    std::size_t tile = 0;
};

/// A kernel that needs many registers takes smaller groups than its device does. Only the built
/// kernel can tell, so this builds again with a smaller tile until the group fits.
Built build(const cl::Context& context, const cl::Device& device, Method method, std::size_t tile,
            const std::filesystem::path& kernel_dir) {
    const bool tiled = method == Method::tiled;
    for (;; tile /= 2) {
        const cl::Program program =
            steps::build_program(context, {tiled ? kernels::tiled : kernels::naive}, kernel_dir,
                                 fmt::format("-DTILE={}", tile));
        const cl::Kernel kernel{program, tiled ? "tiled" : "naive"};
        if (tile == 1 ||
            tile * tile <= kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device)) {
            return {kernel, tile};
        }
    }
}

}  // namespace

Product multiply(const cl::Device& device, Method method, const Matrix& a, const Matrix& b,
                 const std::filesystem::path& kernel_dir) {
    if (a.cols != b.rows) {
        throw steps::InputError{"A must have as many columns as B has rows"};
    }
    const Shape shape{.m = a.rows, .n = b.cols, .k = a.cols};
    Matrix c{shape.m, shape.n, steps::poisoned<cl_int>(steps::element_count(shape.m, shape.n))};

    const cl::Context context{device};
    cl::CommandQueue queue{context, device, CL_QUEUE_PROFILING_ENABLE};
    const auto [built, tile] =
        build(context, device, method, choose_tile(device, shape), kernel_dir);
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint, cl_uint, cl_uint> kernel{built};

    const cl::Buffer a_buffer{context, CL_MEM_READ_ONLY, steps::size_in_bytes(a.values)};
    const cl::Buffer b_buffer{context, CL_MEM_READ_ONLY, steps::size_in_bytes(b.values)};
    const cl::Buffer c_buffer{context, CL_MEM_WRITE_ONLY, steps::size_in_bytes(c.values)};
    queue.enqueueWriteBuffer(a_buffer, CL_TRUE, 0, steps::size_in_bytes(a.values), a.values.data());
    queue.enqueueWriteBuffer(b_buffer, CL_TRUE, 0, steps::size_in_bytes(b.values), b.values.data());
    steps::poison(queue, c_buffer);

    // [begin launch]
    // The range must be a whole number of work-groups in each dimension.
    const cl::NDRange range{steps::round_up(shape.n, tile), steps::round_up(shape.m, tile)};
    const cl::NDRange group{tile, tile};
    const cl::Event done = kernel(cl::EnqueueArgs{queue, range, group}, a_buffer, b_buffer,
                                  c_buffer, static_cast<cl_uint>(shape.m),
                                  static_cast<cl_uint>(shape.n), static_cast<cl_uint>(shape.k));
    // [end launch]

    queue.enqueueReadBuffer(c_buffer, CL_TRUE, 0, steps::size_in_bytes(c.values), c.values.data());
    return {std::move(c), tile, steps::event_ms(done)};
}

}  // namespace matrix_multiply
