#include "fast_matmul.hpp"

#include <utility>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>

namespace fast_matmul {
namespace {

cl_uint to_uint(std::size_t size) {
    return static_cast<cl_uint>(size);
}

Sizes padded_sizes(const Rung& rung, const Shape& shape, const Sizes& sizes) {
    if (rung.layout == Layout::quads || rung.layout == Layout::warps) {
        return {sizes.m, steps::round_up(sizes.n, 4), steps::round_up(sizes.k, shape.tile_depth)};
    }
    if (rung.layout == Layout::vectors || rung.layout == Layout::panels) {
        return {sizes.m, steps::round_up(sizes.n, shape.patch_cols), sizes.k};
    }
    return sizes;
}

std::size_t matrix_bytes(std::size_t rows, std::size_t cols) {
    return steps::element_count(rows, cols) * sizeof(float);
}

/// The bytes of the copies of A and of B, or 0 where the kernel reads the original.
std::pair<std::size_t, std::size_t> copy_bytes(const Rung& rung, const Sizes& sizes,
                                               const Sizes& padded) {
    const bool copies_a = padded.k != sizes.k;
    const bool copies_b = copies_a || padded.n != sizes.n || rung.layout == Layout::panels;
    return {copies_a ? matrix_bytes(padded.m, padded.k) : 0,
            copies_b ? matrix_bytes(padded.k, padded.n) : 0};
}

/// One group for each tile of C.
cl::NDRange whole_range(const Rung& rung, const Shape& shape, const Sizes& sizes) {
    const cl::NDRange group = group_of(rung, shape);
    const std::size_t down = steps::divide_up(sizes.m, shape.tile_rows);
    const std::size_t across = steps::divide_up(sizes.n, shape.tile_cols);
    if (rung.layout == Layout::down_columns || rung.suits == Suits::cpu) {
        return {down * group[0], across * group[1]};
    }
    return {across * group[0], down * group[1]};
}

}  // namespace

std::vector<std::uint64_t> buffer_bytes(const Rung& rung, const Shape& shape, const Sizes& sizes) {
    const std::size_t a = matrix_bytes(sizes.m, sizes.k);
    const std::size_t b = matrix_bytes(sizes.k, sizes.n);
    const std::size_t c = matrix_bytes(sizes.m, sizes.n);
    const auto [a_copy, b_copy] = copy_bytes(rung, sizes, padded_sizes(rung, shape, sizes));
    return {a, b, c, a_copy, b_copy};
}

Multiplier::Multiplier(Target target, const Rung& rung, const std::vector<Shape>& shapes,
                       const Sizes& sizes, const std::filesystem::path& kernel_dir)
    : target_{std::move(target)}, rung_{rung}, sizes_{sizes} {
    build(shapes, kernel_dir);
    steps::require_room(target_.device, buffer_bytes(rung, shape_, sizes));
    padded_ = padded_sizes(rung, shape_, sizes);

    const auto [a_bytes, b_bytes] = copy_bytes(rung, sizes, padded_);
    if (a_bytes > 0) {
        a_copy_ = cl::Buffer{target_.context, CL_MEM_READ_WRITE, a_bytes};
    }
    if (b_bytes > 0) {
        b_copy_ = cl::Buffer{target_.context, CL_MEM_READ_WRITE, b_bytes};
    }
}

void Multiplier::build(const std::vector<Shape>& shapes, const std::filesystem::path& kernel_dir) {
    const std::string width = fmt::format(" -DVECTOR_WIDTH={}", vector_width(target_.device));
    std::size_t items = 0;
    for (const Shape& shape : shapes) {
        shape_ = shape;
        program_ = steps::build_program(target_.context, rung_.files, kernel_dir,
                                        build_options(shape) + width);
        // Only now can the driver say whether a group of these items has enough registers.
        const cl::Kernel kernel{program_, "multiply"};
        const cl::NDRange group = group_of(rung_, shape);
        items = group[0] * group[1];
        if (items <= kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(target_.device)) {
            return;
        }
    }
    throw steps::Unsupported{
        fmt::format("{} needs groups of {} work-items, which is above this device's limit for the "
                    "kernel (CL_KERNEL_WORK_GROUP_SIZE)",
                    rung_.name, items)};
}

// [begin enqueue]
std::vector<cl::Event> Multiplier::enqueue(const cl::Buffer& a, const cl::Buffer& b,
                                           const cl::Buffer& c) {
    const auto [m, n, k] = sizes_;
    const bool copies_a = a_copy_() != nullptr;
    const bool copies_b = b_copy_() != nullptr;
    std::vector<cl::Event> events;
    if (copies_a) {
        events.push_back(pad(a, m, k, a_copy_, m, padded_.k));
    }
    if (rung_.layout == Layout::panels) {
        events.push_back(pack(b));
    } else if (copies_b) {
        events.push_back(pad(b, k, n, b_copy_, padded_.k, padded_.n));
    }

    cl::KernelFunctor<cl_uint, cl_uint, cl_uint, cl::Buffer, cl::Buffer, cl::Buffer> multiply{
        program_, "multiply"};
    const cl::EnqueueArgs launch{target_.queue, whole_range(rung_, shape_, sizes_),
                                 group_of(rung_, shape_)};
    events.push_back(multiply(launch, to_uint(m), to_uint(n), to_uint(padded_.k),
                              copies_a ? a_copy_ : a, copies_b ? b_copy_ : b, c));
    return events;
}
// [end enqueue]

cl::Event Multiplier::pad(const cl::Buffer& matrix, std::size_t rows, std::size_t cols,
                          const cl::Buffer& padded, std::size_t padded_rows,
                          std::size_t padded_cols) {
    cl::KernelFunctor<cl_uint, cl_uint, cl::Buffer, cl_uint, cl_uint, cl::Buffer> kernel{program_,
                                                                                         "pad"};
    const std::size_t quads = padded_rows * padded_cols / 4;
    const std::size_t group = steps::group_size(kernel.getKernel(), target_.device, 256);
    const cl::EnqueueArgs launch{target_.queue, cl::NDRange{steps::round_up(quads, group)},
                                 cl::NDRange{group}};
    return kernel(launch, to_uint(rows), to_uint(cols), matrix, to_uint(quads),
                  to_uint(padded_cols / 4), padded);
}

cl::Event Multiplier::pack(const cl::Buffer& b) {
    constexpr cl_uint rows_each = 16;  // So that each write to a panel is a long, unbroken run.
    cl::KernelFunctor<cl_uint, cl_uint, cl_uint, cl::Buffer, cl::Buffer> kernel{program_, "pack"};
    const cl::EnqueueArgs launch{target_.queue, cl::NDRange{steps::divide_up(sizes_.k, rows_each)},
                                 cl::NDRange{1}};
    return kernel(launch, to_uint(sizes_.n), to_uint(sizes_.k), rows_each, b, b_copy_);
}

}  // namespace fast_matmul
