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
            {{.tile = {64, 128, 8}, .patch = {8, 8}}, 0.89, 2},
            {{.tile = {128, 64, 8}, .patch = {8, 8}}, 0.85, 3},
            {{.tile = {64, 64, 16}, .patch = {8, 4}}, 0.8, 4},
            {{.tile = {32, 128, 16}, .patch = {4, 8}}, 0.7, 4},
            {{.tile = {128, 32, 16}, .patch = {8, 4}}, 0.68, 4},
            {{.tile = {32, 64, 32}, .patch = {4, 4}}, 0.59, 3},
            {{.tile = {16, 128, 16}, .patch = {4, 8}}, 0.47, 4},
            {{.tile = {128, 16, 16}, .patch = {8, 4}}, 0.4, 4}};
}
// [end kinds]

// [begin estimate]
// Time is counted in multiply-adds by one compute unit.
constexpr double launch_price = 750'000;  // The time to launch one more kernel.
constexpr double slot_price = 20;         // The time to write one float to a slot and read it back.

/// How long the busiest compute unit takes. Parts of tiles that lie outside C count too.
double estimate(const Kind& kind, const Sizes& sizes, std::size_t units) {
    const Cut cut = cut_of(kind.shape, sizes);
    const Shape::Tile tile = kind.shape.tile;
    const auto floats = static_cast<double>(tile.rows * tile.cols);
    const auto groups = static_cast<double>(kind.groups);
    const auto whole = static_cast<double>(steps::divide_up(cut.whole, units));
    const double iteration = floats * static_cast<double>(tile.depth) / kind.speed;
    const double whole_time = whole * static_cast<double>(cut.iterations) * iteration;
    if (cut.whole == cut.tiles) {
        // With too few groups, a compute unit cannot fill its waits with other work.
        return whole_time * (1 + 0.3 * std::max(1 - whole / groups, 0.0));
    }
    const double piece_time = static_cast<double>(cut.per_group) * iteration + slot_price * floats;
    return whole_time + groups * piece_time + launch_price;
}

/// Every kind of tile, whole and cut, by its estimate.
std::multimap<double, Shape> by_estimate(const cl::Device& device, const Sizes& sizes) {
    const std::size_t units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    std::multimap<double, Shape> shapes;
    for (Kind kind : kinds_for(device)) {
        for (const std::size_t wave : {std::size_t{0}, kind.groups * units}) {
            kind.shape.wave = wave;
            shapes.emplace(estimate(kind, sizes, units), kind.shape);
        }
    }
    return shapes;
}
// [end estimate]

// [begin thin]
/// Up to this k, a second launch would take longer than cutting the tiles saves.
constexpr std::size_t longest_uncut = 3072;

/// Cuts only if that at least doubles the groups, and leaves each of them 16 iterations.
Shape cut_if_few(Shape shape, const Sizes& sizes, const cl::Device& device) {
    constexpr std::size_t items_per_unit = 1024;
    const std::size_t items = shape.tile.cols / shape.patch.cols * shape.tile.depth;
    const std::size_t wanted =
        device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>() * (items_per_unit / items);
    const Cut uncut = cut_of(shape, sizes);
    const std::size_t wave = std::min(wanted, uncut.tiles * uncut.iterations / 16);
    shape.wave = sizes.k > longest_uncut && wave > 2 * uncut.tiles ? wave : 0;
    return shape;
}

/// The tile lies along C's long side.
Shape thin_shape(const Task& task) {
    const auto [m, n, k] = task.sizes;
    const std::size_t rows = std::min<std::size_t>(m, 4);
    if (n > 8 && !task.options.transpose_b) {
        // Narrow tiles give more groups. Wide ones read B faster, and get their groups by cutting.
        const std::size_t layers = k <= 1024 ? 32 : k <= longest_uncut ? 64 : 16;
        return {.tile = {rows, 1024 / layers, layers}, .patch = {rows, 4}};
    }
    // The rows of the large matrix run along k, so a group is one work-item wide. A short k cannot
    // keep 128 layers busy.
    const std::size_t layers = k <= 256 || (k <= 2048 && std::max(m, n) >= 8 * k) ? 32 : 128;
    const std::size_t long_side = k <= 256 || (n > 4 && n <= 8) ? 8 : 4;
    const Shape::Patch patch =
        n > 8 ? Shape::Patch{rows, long_side} : Shape::Patch{long_side, steps::round_up(n, 4)};
    return {.tile = {patch.rows, patch.cols, layers}, .patch = patch};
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
    Kind largest = kinds_for(device).front();
    largest.speed = 1.05;
    double rung_8 = estimate(largest, sizes, units);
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
