#include "rungs.hpp"

#include <memory>

#include <fmt/format.h>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"

namespace heat::tuned {
namespace {

/// Launches a work-group, which is one row of work-items, for each tile of `cols` x `rows` cells.
auto launcher(const steps::Lab& lab, const Fitted& fitted, std::size_t cols, std::size_t rows) {
    return [queue = lab.queue, kernel = fitted.kernel, group = fitted.group, cols,
            rows](const DevicePlate& plate) mutable {
        const cl::NDRange range{steps::divide_up(plate.width, cols) * group,
                                steps::divide_up(plate.height, rows)};
        return steps::launch(queue, kernel, range, {group, 1}, plate.now, plate.next,
                             static_cast<cl_int>(plate.width), static_cast<cl_int>(plate.height));
    };
}

Rung columns(const steps::Lab& lab, std::size_t count) {
    const std::size_t rows = count == 1 ? 8 : 24;
    const Needs needs{.usual_group = 256,
                      .local_floats = [=](std::size_t group) { return group * (rows + 2 * count); },
                      .least_group = 2 * count + 1};
    Rung rung{fmt::format("columns_{}", count), count};
    if (const auto fitted = try_fit(lab, {kernels::mirror, kernels::columns}, "heat_columns", needs,
                                    fmt::format("-D STEPS={} -D ROWS={}", count, rows))) {
        rung.launch = launcher(lab, *fitted, fitted->group - 2 * count, rows);
    }
    return rung;
}

Rung solo(const steps::Lab& lab, std::size_t count) {
    const std::size_t wide = 128;  // With the halo. Two copies take 30 KiB.
    const std::size_t tall = 30;
    const Needs needs{.usual_group = 1,
                      .local_floats = [=](std::size_t) { return 2 * wide * tall; }};
    Rung rung{fmt::format("solo_{}", count), count};
    if (const auto fitted =
            try_fit(lab, {kernels::mirror, kernels::solo}, "heat_solo", needs,
                    fmt::format("-D STEPS={} -D WIDE={} -D TALL={}", count, wide, tall))) {
        rung.launch = launcher(lab, *fitted, wide - 2 * count, tall - 2 * count);
    }
    return rung;
}

}  // namespace

std::vector<Rung> ladder(const steps::Lab& lab) {
    const auto stages = std::make_shared<Stages>(lab);
    return {{"heat_step", 1, [=](const DevicePlate& plate) { return stages->heat_step(plate); }},
            {"heat_tile", 1, [=](const DevicePlate& plate) { return stages->heat_tile(plate); }},
            {"heat_leap", leap_steps,
             [=](const DevicePlate& plate) { return stages->heat_leap(plate); }},
            columns(lab, 1),
            columns(lab, 4),
            solo(lab, 1),
            solo(lab, 4)};
}

}  // namespace heat::tuned
