#include "rungs.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>

#include "embedded_kernels.hpp"

namespace heat {
namespace {

/// A square group, with a work-item for every `cells` x `cells`, and `copies` of its tile and halo.
Rung square(const char* name, const steps::KernelFile& file, std::size_t steps, std::size_t cells,
            std::size_t copies) {
    const auto tiling = [=](std::size_t group) {
        const std::size_t side = group * cells + 2 * steps;
        return Tiling{group, group, group * cells, group * cells, copies * side * side};
    };
    return {.name = name, .kernel = name, .files = {file}, .steps = steps, .tiling = tiling};
}

}  // namespace

Rung heat_step() {
    return square("heat_step", kernels::heat_step, 1, 1, 0);
}

Rung heat_tile() {
    return square("heat_tile", kernels::heat_tile, 1, 1, 1);
}

Rung heat_leap() {
    return square("heat_leap", kernels::heat_leap, leap_steps, 2, 2);
}

Rung largest_change() {
    return {.name = "largest_change",
            .kernel = "largest_change",
            .files = {kernels::largest_change},
            .group = 64,
            .tiling = [](std::size_t group) {
                return Tiling{group, 1, group, 1, group};
            }};
}

Rung columns(std::size_t steps) {
    const std::size_t rows = steps == 1 ? 8 : 24;
    const auto tiling = [=](std::size_t group) {
        return Tiling{group, 1, group - 2 * steps, rows, group * (rows + 2 * steps)};
    };
    return {.name = fmt::format("columns_{}", steps),
            .kernel = "heat_columns",
            .files = {kernels::mirror, kernels::columns},
            .steps = steps,
            .group = 256,
            .least_group = 2 * steps + 1,
            .tiling = tiling,
            .options = fmt::format("-D STEPS={} -D ROWS={}", steps, rows)};
}

Rung solo(std::size_t steps) {
    constexpr std::size_t wide = 128;  // With the halo. Two copies take 30 KiB.
    constexpr std::size_t tall = 30;
    const Tiling tiling{1, 1, wide - 2 * steps, tall - 2 * steps, 2 * wide * tall};
    return {.name = fmt::format("solo_{}", steps),
            .kernel = "heat_solo",
            .files = {kernels::mirror, kernels::solo},
            .steps = steps,
            .group = 1,
            .tiling = [=](std::size_t) { return tiling; },
            .options = fmt::format("-D STEPS={} -D WIDE={} -D TALL={}", steps, wide, tall)};
}

std::vector<Rung> ladder() {
    return {heat_step(), heat_tile(), heat_leap(), columns(1), columns(4), solo(1), solo(4)};
}

std::optional<Fitted> try_fit(const steps::Lab& lab, const Rung& rung) {
    std::size_t most_items = steps::group_size(lab.device, steps::max_elements);
    for (std::size_t group = rung.group; group >= rung.least_group; group /= 2) {
        const Tiling tiling = rung.tiling(group);
        const std::size_t items = tiling.items_across * tiling.items_down;
        // Asked before the build, which may fail if the kernel needs too much local memory.
        if (items > most_items ||
            tiling.items_down > lab.device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(1) ||
            tiling.local_floats * sizeof(float) > lab.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()) {
            continue;
        }
        const std::string options = fmt::format("-D GROUP={} {}", group, rung.options);
        const cl::Kernel kernel{lab.build(rung.files, options), rung.kernel.c_str()};
        if (steps::kernel_fits(kernel, lab.device, items)) {
            return Fitted{kernel, tiling};
        }
        most_items = steps::group_size(kernel, lab.device, most_items);
    }
    return std::nullopt;
}

Fitted fit(const steps::Lab& lab, const Rung& rung) {
    if (const std::optional<Fitted> fitted = try_fit(lab, rung)) {
        return *fitted;
    }
    throw steps::EnvironmentError{
        fmt::format("{} needs more local memory or larger groups than this device has", rung.name)};
}

}  // namespace heat
