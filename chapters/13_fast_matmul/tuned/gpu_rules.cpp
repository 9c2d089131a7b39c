// Which shape rungs 11 and 12 take for a product, and whether they cut its tiles.
#include <algorithm>
#include <map>

#include <steps/device.hpp>

#include "gpu_pieces.hpp"

namespace fast_matmul::tuned {
namespace {

/// A device that is not a GPU runs these rungs only to show them. It always cuts, for five groups.
constexpr std::size_t wave_for_show = 5;

// [begin kinds]
/// A shape, and how well it runs when the GPU has enough tiles to keep it busy.
struct Kind {
    Shape shape;
    double speed;        ///< Relative to the shape with the largest tile.
    std::size_t groups;  ///< How many groups a compute unit must run at once to reach that speed.
};

std::vector<Kind> kinds_for(const cl::Device& device) {
    return {{{.tile = {128, 128, 8}, .patch = {8, has_many_registers(device) ? 16U : 8U}}, 1.0, 2},
            {{.tile = {64, 128, 8}, .patch = {8, 8}}, 0.85, 2},
            {{.tile = {128, 64, 8}, .patch = {8, 8}}, 0.85, 3},
            {{.tile = {64, 64, 16}, .patch = {8, 4}}, 0.8, 4},
            {{.tile = {32, 128, 16}, .patch = {4, 8}}, 0.7, 4},
            {{.tile = {128, 32, 16}, .patch = {8, 4}}, 0.7, 4},
            {{.tile = {32, 64, 32}, .patch = {4, 4}}, 0.55, 3},
            {{.tile = {16, 128, 16}, .patch = {4, 8}}, 0.45, 4},
            {{.tile = {128, 16, 16}, .patch = {8, 4}}, 0.4, 4}};
}
// [end kinds]

// [begin estimate]
// Time is counted in multiply-adds by one compute unit.
constexpr double launch_price = 750'000;  // The time to launch one more kernel.
constexpr double slot_price = 20;         // The time to write one float to a slot and read it back.

/// How long the busiest compute unit takes. Parts of tiles that lie outside C count too.
double estimate(const Shape& shape, double speed, const Sizes& sizes, std::size_t units) {
    const Cut cut = cut_of(shape, sizes);
    const std::size_t piece_groups = cut.whole == cut.tiles ? 0 : shape.wave / units;
    const std::size_t iterations =
        steps::divide_up(cut.whole, units) * cut.iterations + piece_groups * cut.per_group;
    const std::size_t floats = shape.tile.rows * shape.tile.cols;
    return static_cast<double>(iterations * floats * shape.tile.depth) / speed +
           (piece_groups == 0
                ? 0
                : launch_price + slot_price * static_cast<double>(piece_groups * floats));
}

/// Every kind of tile, whole and cut, by its estimate.
std::multimap<double, Shape> by_estimate(const cl::Device& device, const Sizes& sizes) {
    const std::size_t units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    std::multimap<double, Shape> shapes;
    for (Kind kind : kinds_for(device)) {
        for (const std::size_t wave : {std::size_t{0}, kind.groups * units}) {
            kind.shape.wave = wave;
            shapes.emplace(estimate(kind.shape, kind.speed, sizes, units), kind.shape);
        }
    }
    return shapes;
}
// [end estimate]

// [begin thin]
/// Cuts only if that at least doubles the groups, and leaves each of them 16 iterations.
Shape cut_if_few(Shape shape, const Sizes& sizes, const cl::Device& device) {
    constexpr std::size_t items_per_unit = 1024;
    const std::size_t items = shape.tile.cols / shape.patch.cols * shape.tile.depth;
    const std::size_t wanted =
        device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>() * (items_per_unit / items);
    const Cut uncut = cut_of(shape, sizes);
    const std::size_t wave = std::min(wanted, uncut.tiles * uncut.iterations / 16);
    shape.wave = wave > 2 * uncut.tiles ? wave : 0;
    return shape;
}

/// The tile lies along C's long side.
Shape thin_shape(const Task& task) {
    const Sizes& sizes = task.sizes;
    if (sizes.n > 8) {
        const std::size_t rows = std::min<std::size_t>(sizes.m, 4);
        if (task.options.transpose_b) {  // B's rows run along k, as those of a large A do.
            return sizes.k <= 256 ? Shape{{rows, 8, 32}, {rows, 8}}
                                  : Shape{{rows, 4, 128}, {rows, 4}};
        }
        return {.tile = {rows, 32, 32}, .patch = {rows, 4}};
    }
    const std::size_t cols = steps::round_up(sizes.n, 4);
    if (sizes.k <= 256) {  // Too short for 128 layers.
        return {.tile = {8, cols, 32}, .patch = {8, cols}};
    }
    return {.tile = {cols, cols, 128}, .patch = {cols, cols}};
}
// [end thin]

}  // namespace

std::vector<Shape> stream_k_shapes(const cl::Device& device, const Task& task) {
    std::vector<Shape> shapes;
    if (steps::is_gpu(device)) {
        for (const auto& [time, shape] : by_estimate(device, task.sizes)) {
            shapes.push_back(shape);
        }
    }
    for (const Shape::Tile tile : {Shape::Tile{32, 32, 8}, {8, 8, 4}, {4, 4, 4}}) {
        shapes.push_back({.tile = tile, .patch = {4, 4}, .wave = wave_for_show});
    }
    return shapes;
}

bool is_stream_k_faster(const cl::Device& device, const Task& task) {
    if (task.has_options()) {
        return true;
    }
    const Sizes& sizes = task.sizes;
    // Rung 8's loop tests no edges, which makes it 5% faster, but it may need padded copies.
    const std::size_t units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    double rung_8 = estimate(kinds_for(device).front().shape, 1.05, sizes, units);
    if (sizes.k % 8 != 0 || sizes.n % 4 != 0) {
        const std::size_t floats_per_unit = (sizes.m + sizes.n) * sizes.k / units;
        rung_8 += 2 * launch_price + 4 * slot_price * static_cast<double>(floats_per_unit);
    }
    return by_estimate(device, sizes).begin()->first < rung_8;
}

std::vector<Shape> thin_shapes(const cl::Device& device, const Task& task) {
    std::vector<Shape> shapes{thin_shape(task),
                              {.tile = {4, 8, 32}, .patch = {4, 4}},
                              {.tile = {4, 8, 4}, .patch = {4, 4}},
                              {.tile = {4, 4, 1}, .patch = {4, 4}}};
    for (Shape& shape : shapes) {
        shape.wave =
            steps::is_gpu(device) ? cut_if_few(shape, task.sizes, device).wave : wave_for_show;
    }
    return shapes;
}

bool is_thin_faster(const cl::Device& /*device*/, const Task& task) {
    // Rung 12 cannot lay its lanes along the rows of a large, transposed A.
    const auto [m, n, k] = task.sizes;
    return (m <= 4 || (n <= 8 && !task.options.transpose_a)) && k >= 32;
}

}  // namespace fast_matmul::tuned
