// How the host launches rungs 1 to 10. steps::launch sets a kernel's arguments and enqueues it.
#include <steps/device.hpp>
#include <steps/sizes.hpp>

#include "internal/launch.hpp"
#include "job.hpp"

namespace fast_matmul {
namespace {

using steps::divide_up;
using steps::launch;
using steps::round_up;

struct Extent {
    std::size_t rows, cols;
    bool operator==(const Extent&) const = default;
};

/// A copy of `matrix` with zeros added to its right and below it, or the matrix itself if it is
/// large enough already. `to.cols` is a multiple of 4.
cl::Buffer padded(const Job& job, const cl::Buffer& matrix, Extent from, Extent to,
                  std::string_view name, Events& events) {
    if (from == to) {
        return matrix;
    }
    const std::size_t floats = steps::element_count(to.rows, to.cols);
    cl::Buffer copy = job.temporary(floats, name);
    const std::size_t group = steps::group_size(job.kernels.helper, job.lab.device, 256);
    events.push_back(launch(job.lab.queue, job.kernels.helper, round_up(floats / 4, group), group,
                            static_cast<cl_uint>(from.rows), static_cast<cl_uint>(from.cols),
                            matrix, static_cast<cl_uint>(floats / 4),
                            static_cast<cl_uint>(to.cols / 4), copy));
    return copy;
}

}  // namespace

/// One work-item for each element of C, with the rows in dimension 0.
Events launch_naive(const Job& job) {
    const std::size_t side = job.shape.tile.rows;
    const cl::NDRange range{round_up(job.m, side), round_up(job.n, side)};
    return {launch(job.lab.queue, job.kernels.multiply, range, {side, side}, job.m, job.n, job.k,
                   job.a, job.b, job.c)};
}

/// One work-item for each element of C, with the columns in dimension 0.
Events launch_coalesced(const Job& job) {
    const std::size_t side = job.shape.tile.rows;
    const cl::NDRange range{round_up(job.n, side), round_up(job.m, side)};
    return {launch(job.lab.queue, job.kernels.multiply, range, {side, side}, job.m, job.n, job.k,
                   job.a, job.b, job.c)};
}

/// One group for each tile of C, and in it one work-item for each patch.
Events launch_register_tiles(const Job& job) {
    const Shape::Tile tile = job.shape.tile;
    const std::size_t items = job.shape.patches();
    const cl::NDRange range{divide_up(job.n, tile.cols) * items, divide_up(job.m, tile.rows)};
    return {launch(job.lab.queue, job.kernels.multiply, range, {items, 1}, job.m, job.n, job.k,
                   job.a, job.b, job.c)};
}

/// Rung 4's launch, after padding A and B so that every load is a whole, aligned float4.
// [begin vector_loads]
Events launch_vector_loads(const Job& job) {
    const Shape::Tile tile = job.shape.tile;
    const auto k = static_cast<cl_uint>(round_up(job.k, tile.depth));
    Events events;
    const cl::Buffer a = padded(job, job.a, {job.m, job.k}, {job.m, k}, "copy of a", events);
    const cl::Buffer b =
        padded(job, job.b, {job.k, job.n}, {k, round_up(job.n, 4)}, "copy of b", events);

    const std::size_t items = job.shape.patches();
    const cl::NDRange range{divide_up(job.n, tile.cols) * items, divide_up(job.m, tile.rows)};
    events.push_back(launch(job.lab.queue, job.kernels.multiply, range, {items, 1}, job.m, job.n, k,
                            a, b, job.c));
    return events;
}
// [end vector_loads]

// [begin micro_kernel]
/// One work-item for each patch, in groups of one. The rows of B are padded to whole patches.
Events launch_micro_kernel(const Job& job) {
    const Shape::Patch patch = job.shape.patch;
    Events events;
    const cl::Buffer b = padded(job, job.b, {job.k, job.n}, {job.k, round_up(job.n, patch.cols)},
                                "copy of b", events);

    const cl::NDRange range{divide_up(job.m, patch.rows), divide_up(job.n, patch.cols)};
    events.push_back(launch(job.lab.queue, job.kernels.multiply, range, {1, 1}, job.m, job.n, job.k,
                            job.a, b, job.c));
    return events;
}
// [end micro_kernel]

// [begin packed_panels]
/// Packs B into panels, and then launches one work-item for each tile.
Events launch_packed_panels(const Job& job) {
    const std::size_t floats = steps::element_count(job.k, round_up(job.n, job.shape.patch.cols));
    const cl::Buffer panels = job.temporary(floats, "panels");
    constexpr cl_uint rows_each = 16;  // So that a work-item writes long runs of each panel.
    const cl::Event pack = launch(job.lab.queue, job.kernels.helper, divide_up(job.k, rows_each), 1,
                                  job.n, job.k, rows_each, job.b, panels);

    const Shape::Tile tile = job.shape.tile;
    const cl::NDRange range{divide_up(job.m, tile.rows), divide_up(job.n, tile.cols)};
    const cl::Event multiply = launch(job.lab.queue, job.kernels.multiply, range, {1, 1}, job.m,
                                      job.n, job.k, job.a, panels, job.c);
    return {pack, multiply};
}
// [end packed_panels]

}  // namespace fast_matmul
