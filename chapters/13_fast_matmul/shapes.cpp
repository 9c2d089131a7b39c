#include "shapes.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/sizes.hpp>

namespace fast_matmul {
namespace {

constexpr cl_uint nvidia_vendor_id = 0x10DE;

bool is_per_element(const Rung& rung) {
    return rung.layout == Layout::down_columns || rung.layout == Layout::along_rows;
}

std::size_t items_in_group(const Rung& rung, const Shape& shape) {
    const cl::NDRange group = group_of(rung, shape);
    return group[0] * group[1];
}

std::size_t local_bytes(const Rung& rung, const Shape& shape) {
    const std::size_t spare = rung.layout == Layout::quads || rung.layout == Layout::warps ? 4 : 0;
    return rung.tile_pairs * shape.tile_depth * (shape.tile_rows + spare + shape.tile_cols) *
           sizeof(float);
}

/// True if the kernel's own arithmetic works out: equal shares to load, and whole warps.
bool divides_evenly(const Rung& rung, const Shape& shape) {
    if (rung.layout != Layout::quads && rung.layout != Layout::warps) {
        return true;
    }
    const std::size_t floats_at_once = 4 * items_in_group(rung, shape);
    const bool equal_shares = shape.tile_rows * shape.tile_depth % floats_at_once == 0 &&
                              shape.tile_cols * shape.tile_depth % floats_at_once == 0;
    const bool whole_warps = shape.tile_rows % (4 * shape.patch_rows) == 0 &&
                             shape.tile_cols % (8 * shape.patch_cols) == 0;
    return equal_shares && (whole_warps || rung.layout == Layout::quads);
}

// [begin fits]
bool fits(const Rung& rung, const Shape& shape, const cl::Device& device) {
    const cl::NDRange group = group_of(rung, shape);
    const std::vector<std::size_t> longest = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    return group[0] <= longest.at(0) && group[1] <= longest.at(1) &&
           group[0] * group[1] <= device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>() &&
           local_bytes(rung, shape) <= device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
}
// [end fits]

/// Shapes that did well in measurements, then ever smaller ones. Put what `--tune` finds first.
std::vector<Shape> good_shapes(const Rung& rung, const cl::Device& device, const Sizes& sizes) {
    if (is_per_element(rung)) {
        return {{16, 16, 16}, {8, 8, 8}, {4, 4, 4}, {2, 2, 2}, {1, 1, 1}};
    }
    if (rung.suits == Suits::cpu) {
        // The sums take most of the vector registers, and leave a few for A and B.
        if (vector_width(device) == 16) {
            return {{8, 32, 1, 8, 32}};
        }
        return {{6, rung.layout == Layout::panels ? 64U : 16U, 1, 6, 16}};
    }

    std::vector<Shape> shapes;
    if (steps::is_gpu(device)) {
        // Large tiles pay only if there are enough of them to keep most compute units busy.
        const std::size_t tiles = steps::divide_up(sizes.m, 128) * steps::divide_up(sizes.n, 128);
        if (2 * tiles >= device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()) {
            // OpenCL has no query for registers. NVIDIA allows an item 255, enough for 128 sums.
            const bool is_nvidia = device.getInfo<CL_DEVICE_VENDOR_ID>() == nvidia_vendor_id;
            if (is_nvidia && rung.name == "pipelined") {
                shapes.push_back({128, 128, 8, 8, 16});
            }
            shapes.insert(shapes.end(), {{128, 128, 16, 8, 8}, {128, 128, 8, 8, 8}});
        }
        shapes.push_back({64, 64, 16, 4, 4});
    }
    shapes.insert(shapes.end(),
                  {{32, 32, 8, 4, 4}, {16, 32, 8, 4, 4}, {8, 8, 4, 4, 4}, {4, 4, 4, 4, 4}});
    return shapes;
}

/// Patches that fill up to 32 vector registers, with one panel for each item or four.
std::vector<Shape> cpu_grid(const Rung& rung) {
    std::vector<Shape> shapes;
    for (const std::size_t cols : {16, 32, 64}) {
        for (const std::size_t rows : {4, 6, 8, 12}) {
            if (rows * cols > 24 * 16) {
                continue;
            }
            shapes.push_back({rows, cols, 1, rows, cols});
            if (rung.layout == Layout::panels) {
                shapes.push_back({rows, 4 * cols, 1, rows, cols});
            }
        }
    }
    return shapes;
}

/// Tiles and patches that make groups of 64 to 256 items.
std::vector<Shape> gpu_grid(const Rung& rung) {
    const std::pair<std::size_t, std::size_t> tiles[] = {{64, 64},   {64, 128},  {128, 64},
                                                         {128, 128}, {128, 256}, {256, 128}};
    const std::pair<std::size_t, std::size_t> patches[] = {{4, 4}, {4, 8},  {8, 4},
                                                           {8, 8}, {8, 16}, {16, 8}};
    std::vector<Shape> shapes;
    for (const auto& [tile_rows, tile_cols] : tiles) {
        for (const auto& [patch_rows, patch_cols] : patches) {
            shapes.push_back({tile_rows, tile_cols, 8, patch_rows, patch_cols});
            shapes.push_back({tile_rows, tile_cols, 16, patch_rows, patch_cols});
        }
    }
    std::erase_if(shapes, [&](const Shape& shape) {
        return items_in_group(rung, shape) < 64 || items_in_group(rung, shape) > 256;
    });
    return shapes;
}

}  // namespace

// [begin options]
std::string build_options(const Shape& shape) {
    return fmt::format(
        "-DTILE_ROWS={} -DTILE_COLS={} -DTILE_DEPTH={} -DPATCH_ROWS={} -DPATCH_COLS={}",
        shape.tile_rows, shape.tile_cols, shape.tile_depth, shape.patch_rows, shape.patch_cols);
}
// [end options]

std::size_t vector_width(const cl::Device& device) {
    const cl_uint native = device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>();
    return std::bit_floor(std::clamp<std::size_t>(native, 4, 16));
}

cl::NDRange group_of(const Rung& rung, const Shape& shape) {
    if (is_per_element(rung)) {
        return {shape.tile_cols, shape.tile_rows};
    }
    if (rung.suits == Suits::cpu) {
        return {1, 1};
    }
    return {shape.tile_rows / shape.patch_rows * (shape.tile_cols / shape.patch_cols), 1};
}

std::vector<Shape> preferred_shapes(const Rung& rung, const cl::Device& device,
                                    const Sizes& sizes) {
    std::vector<Shape> shapes = good_shapes(rung, device, sizes);
    std::erase_if(shapes, [&](const Shape& shape) { return !divides_evenly(rung, shape); });
    const Shape smallest = shapes.back();
    std::erase_if(shapes, [&](const Shape& shape) { return !fits(rung, shape, device); });
    if (shapes.empty()) {
        throw steps::Unsupported{fmt::format(
            "{} needs groups of {} work-items and {} bytes of local memory; this device's limits "
            "are {} and {}",
            rung.name, items_in_group(rung, smallest), local_bytes(rung, smallest),
            device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
            device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>())};
    }
    return shapes;
}

std::vector<Shape> shapes_to_try(const Rung& rung, const cl::Device& device, const Sizes& sizes) {
    std::vector<Shape> shapes{preferred_shapes(rung, device, sizes).front()};
    const std::vector<Shape> squares{{4, 4, 4}, {8, 8, 8}, {16, 16, 16}, {32, 32, 32}};
    const std::vector<Shape> grid = is_per_element(rung)       ? squares
                                    : rung.suits == Suits::cpu ? cpu_grid(rung)
                                                               : gpu_grid(rung);
    for (const Shape& shape : grid) {
        if (shape != shapes.front() && divides_evenly(rung, shape) && fits(rung, shape, device)) {
            shapes.push_back(shape);
        }
    }
    return shapes;
}

}  // namespace fast_matmul
