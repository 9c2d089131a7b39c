#include "ladder.hpp"

#include <fmt/format.h>
#include <steps/error.hpp>

#include "embedded_kernels.hpp"

namespace fast_matmul {

const std::vector<Rung>& all_rungs() {
    using namespace kernels;
    // clang-format off
    static const std::vector<Rung> rungs{
        {1, "naive",          Suits::any, Layout::down_columns, 0, {row_times_column, naive}},
        {2, "coalesced",      Suits::any, Layout::along_rows,   0, {row_times_column, coalesced}},
        {3, "local_tiles",    Suits::gpu, Layout::along_rows,   1, {local_tiles}},
        {4, "register_tiles", Suits::gpu, Layout::patches,      1, {patch, register_tiles}},
        {5, "vector_loads",   Suits::gpu, Layout::quads,        1,
            {pad, patch, quads, single_buffer, vector_loads}},
        {6, "warp_tiles",     Suits::gpu, Layout::warps,        1,
            {pad, patch, quads, single_buffer, warp_layout, warp_tiles}},
        {7, "double_buffer",  Suits::gpu, Layout::warps,        2,
            {pad, patch, quads, warp_layout, double_buffer}},
        {8, "pipelined",      Suits::gpu, Layout::warps,        2,
            {pad, patch, quads, warp_layout, pipelined}},
        {9, "micro_kernel",   Suits::cpu, Layout::vectors,      0, {pad, vector_patch, micro_kernel}},
        {10, "packed_panels", Suits::cpu, Layout::panels,       0, {vector_patch, packed_panels}},
    };
    // clang-format on
    return rungs;
}

const Rung& rung_named(std::string_view name) {
    for (const Rung& rung : all_rungs()) {
        if (rung.name == name) {
            return rung;
        }
    }
    throw steps::InputError{fmt::format("there is no rung called {}", name)};
}

std::vector<Rung> ladder_for(const cl::Device& device) {
    const bool has_gpu_type = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
    const bool has_cpu_type = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0;
    std::vector<Rung> rungs = all_rungs();
    if (has_gpu_type != has_cpu_type) {
        const Suits other = has_gpu_type ? Suits::cpu : Suits::gpu;
        std::erase_if(rungs, [other](const Rung& rung) { return rung.suits == other; });
    }
    return rungs;
}

}  // namespace fast_matmul
