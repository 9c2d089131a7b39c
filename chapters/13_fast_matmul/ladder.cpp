#include "ladder.hpp"

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>

namespace fast_matmul {

std::string build_options(const Shape& shape) {
    return fmt::format(
        "-D TILE_ROWS={} -D TILE_COLS={} -D TILE_DEPTH={} -D PATCH_ROWS={} -D PATCH_COLS={}",
        shape.tile.rows, shape.tile.cols, shape.tile.depth, shape.patch.rows, shape.patch.cols);
}

std::vector<Rung> all_rungs() {
    std::vector<Rung> rungs;
    for (const std::vector<Rung>& family :
         {per_element_rungs(), gpu_tile_rungs(), cpu_panel_rungs(), gpu_piece_rungs(),
          cpu_block_rungs()}) {
        rungs.insert(rungs.end(), family.begin(), family.end());
    }
    return rungs;
}

Rung rung_named(std::string_view name) {
    for (const Rung& rung : all_rungs()) {
        if (rung.name == name) {
            return rung;
        }
    }
    throw steps::InputError{fmt::format("there is no rung called {}", name)};
}

std::vector<Rung> ladder_for(const cl::Device& device, const Sizes& sizes) {
    std::vector<Rung> rungs = all_rungs();
    if (steps::is_gpu(device) || (steps::is_cpu(device) && !steps::is_simulator(device))) {
        const Suits other = steps::is_gpu(device) ? Suits::cpu : Suits::gpu;
        std::erase_if(rungs, [other](const Rung& rung) { return rung.suits == other; });
    }
    std::erase_if(
        rungs, [&](const Rung& rung) { return rung.pays != nullptr && !rung.pays(device, sizes); });
    return rungs;
}

}  // namespace fast_matmul
