#include "ladder.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>

#include "embedded_kernels.hpp"
#include "shapes.hpp"
#include "tuned/rungs.hpp"

namespace fast_matmul {

std::vector<Rung> all_rungs() {
    const Helper pad{"pad", {kernels::pad}};
    const Helper pack{"pack"};
    // clang-format off
    return {
        {1, "naive", Suits::any, {kernels::naive}, {},
            launch_naive, naive_needs, square_shapes, square_grid},
        {2, "coalesced", Suits::any, {kernels::coalesced}, {},
            launch_coalesced, naive_needs, square_shapes, square_grid},
        {3, "local_tiles", Suits::gpu, {kernels::local_tiles}, {},
            launch_coalesced, local_tiles_needs, square_shapes, square_grid},
        {4, "register_tiles", Suits::gpu, {kernels::register_tiles}, {},
            launch_register_tiles, register_tiles_needs, tile_shapes, tile_grid},
        {5, "vector_loads", Suits::gpu, {kernels::vector_loads}, pad,
            launch_vector_loads, vector_loads_needs, tile_shapes, tile_grid},
        {6, "warp_tiles", Suits::gpu, {kernels::warp_tiles}, pad,
            launch_vector_loads, warp_tiles_needs, tile_shapes, tile_grid},
        {7, "double_buffer", Suits::gpu, {kernels::double_buffer}, pad,
            launch_vector_loads, double_buffer_needs, tile_shapes, tile_grid},
        {8, "pipelined", Suits::gpu, {kernels::pipelined}, pad,
            launch_vector_loads, double_buffer_needs, pipelined_shapes, tile_grid},
        {9, "micro_kernel", Suits::cpu, {kernels::micro_kernel}, pad,
            launch_micro_kernel, micro_kernel_needs, panel_shapes, panel_grid},
        {10, "packed_panels", Suits::cpu, {kernels::packed_panels}, pack,
            launch_packed_panels, packed_panels_needs, panel_shapes, panel_grid},
        tuned::stream_k_rung(),
        tuned::thin_rung(),
        tuned::cache_blocks_rung()};
    // clang-format on
}

Rung rung_named(std::string_view name) {
    for (const Rung& rung : all_rungs()) {
        if (rung.name == name) {
            return rung;
        }
    }
    throw steps::InputError{fmt::format("there is no rung called {}", name)};
}

std::vector<Rung> ladder_for(const cl::Device& device, const Task& task) {
    std::vector<Rung> rungs = all_rungs();
    if (steps::is_gpu(device) || (steps::is_cpu(device) && !steps::is_simulator(device))) {
        const Suits other = steps::is_gpu(device) ? Suits::cpu : Suits::gpu;
        std::erase_if(rungs, [other](const Rung& rung) { return rung.suits == other; });
    }
    std::erase_if(rungs, [&](const Rung& rung) {
        return !rung.can_do(task) || (rung.is_faster != nullptr && !rung.is_faster(device, task));
    });
    return rungs;
}

std::string shape_options(const Shape& shape) {
    return fmt::format(
        "-D TILE_ROWS={} -D TILE_COLS={} -D TILE_DEPTH={} -D PATCH_ROWS={} -D PATCH_COLS={}",
        shape.tile.rows, shape.tile.cols, shape.tile.depth, shape.patch.rows, shape.patch.cols);
}

// OpenCL has no query for registers. NVIDIA allows a work-item 255.
bool has_many_registers(const cl::Device& device) {
    constexpr cl_uint nvidia_vendor_id = 0x10DE;
    return device.getInfo<CL_DEVICE_VENDOR_ID>() == nvidia_vendor_id;
}

std::size_t vector_width(const cl::Device& device) {
    const cl_uint native = device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>();
    return std::bit_floor(std::clamp<std::size_t>(native, 4, 16));
}

}  // namespace fast_matmul
