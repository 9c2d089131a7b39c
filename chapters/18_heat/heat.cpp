#include "heat.hpp"

#include <utility>

#include <fmt/format.h>
#include <steps/error.hpp>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"

namespace heat {
namespace {

using steps::divide_up;
using steps::round_up;

// The floats of local memory that each stage declares, for a given GROUP.
std::size_t step_floats(std::size_t /*group*/) {
    return 0;
}

std::size_t tile_floats(std::size_t group) {
    return (group + 2) * (group + 2);
}

std::size_t leap_floats(std::size_t group) {
    const std::size_t side = 2 * group + 2 * leap_steps;
    return 2 * side * side;
}

std::size_t change_floats(std::size_t group) {
    return group;
}

}  // namespace

void require_plates(const cl::Device& device, std::size_t width, std::size_t height,
                    std::size_t copies) {
    if (std::max(width, height) > max_side) {
        throw steps::InputError{fmt::format("a plate of {} x {} has a side over the limit of {}",
                                            width, height, max_side)};
    }
    const std::uint64_t bytes = steps::element_count(height, width) * std::uint64_t{sizeof(float)};
    steps::require_room(device, std::vector<std::uint64_t>(copies, bytes));
}

DevicePlate upload(const steps::Lab& lab, const Plate& plate) {
    return {plate.width, plate.height, lab.upload(plate.cells, "now"),
            lab.output<float>(plate.cells.size(), "next"), plate.is_thin()};
}

Plate download(const steps::Lab& lab, const DevicePlate& plate) {
    return {plate.width, plate.height, lab.download<float>(plate.now)};
}

Stages::Stages(const steps::Lab& lab)
    : lab_{lab},
      step_{fit(lab, kernels::heat_step, "heat_step", {16, true, step_floats})},
      tile_{fit(lab, kernels::heat_tile, "heat_tile", {16, true, tile_floats})},
      leap_{fit(lab, kernels::heat_leap, "heat_leap", {16, true, leap_floats})},
      change_{fit(lab, kernels::largest_change, "largest_change", {64, false, change_floats})} {}

// [begin step]
cl::Event Stages::heat_step(const DevicePlate& plate) {
    const std::size_t group = step_.group;  // 16, or less on a small device.
    const cl::NDRange range{round_up(plate.width, group), round_up(plate.height, group)};
    return steps::launch(lab_.queue, step_.kernel, range, {group, group}, plate.now, plate.next,
                         static_cast<cl_int>(plate.width), static_cast<cl_int>(plate.height));
}
// [end step]

cl::Event Stages::heat_tile(const DevicePlate& plate) {
    const std::size_t group = tile_.group;
    const cl::NDRange range{round_up(plate.width, group), round_up(plate.height, group)};
    return steps::launch(lab_.queue, tile_.kernel, range, {group, group}, plate.now, plate.next,
                         static_cast<cl_int>(plate.width), static_cast<cl_int>(plate.height));
}

cl::Event Stages::heat_leap(const DevicePlate& plate) {
    const std::size_t group = leap_.group;
    const std::size_t tile = 2 * group;  // There is one work-group for each tile.
    const cl::NDRange range{divide_up(plate.width, tile) * group,
                            divide_up(plate.height, tile) * group};
    return steps::launch(lab_.queue, leap_.kernel, range, {group, group}, plate.now, plate.next,
                         static_cast<cl_int>(plate.width), static_cast<cl_int>(plate.height));
}

std::vector<float> Stages::largest_change(const DevicePlate& plate) {
    const std::size_t group = change_.group;
    const std::size_t count = plate.width * plate.height;
    const cl::Buffer largest = lab_.output<float>(divide_up(count, group), "largest");
    // After a time step and its swap, `next` holds the plate as it was before that step.
    steps::launch(lab_.queue, change_.kernel, {round_up(count, group)}, {group}, plate.next,
                  plate.now, largest, static_cast<cl_uint>(count));
    return lab_.download<float>(largest);
}

// [begin ping_pong]
void ping_pong(Stages& stages, DevicePlate& plate, std::size_t count) {
    for (std::size_t step = 0; step < count; ++step) {
        stages.heat_step(plate);
        std::swap(plate.now, plate.next);  // Only the handles change places.
    }
}
// [end ping_pong]

// [begin advance]
void spread(Stages& stages, DevicePlate& plate, std::size_t count) {
    if (plate.is_thin) {  // Most of each tile would lie off the plate.
        ping_pong(stages, plate, count);
        return;
    }
    for (; count >= leap_steps; count -= leap_steps) {
        stages.heat_leap(plate);
        std::swap(plate.now, plate.next);
    }
    for (; count > 0; --count) {
        stages.heat_tile(plate);
        std::swap(plate.now, plate.next);
    }
}

float advance(Stages& stages, DevicePlate& plate, std::size_t count) {
    spread(stages, plate, count - 1);
    ping_pong(stages, plate, 1);  // The two buffers are now one time step apart.
    return std::ranges::max(stages.largest_change(plate));
}
// [end advance]

std::vector<double> spread_on_cpu(const Plate& plate, std::size_t count) {
    const std::size_t width = plate.width;
    std::vector<double> now(plate.cells.begin(), plate.cells.end());
    std::vector<double> next(now.size());
    for (std::size_t step = 0; step < count; ++step) {
        for (std::size_t y = 0; y < plate.height; ++y) {
            const double* row = &now[y * width];
            const double* above = y > 0 ? row - width : row;
            const double* below = y + 1 < plate.height ? row + width : row;
            const auto update = [&](std::size_t x, double left, double right) {
                next[y * width + x] = row[x] / 2 + (left + right + above[x] + below[x]) / 8;
            };
            // A row's two ends are computed apart, so that the compiler can vectorise this loop.
            for (std::size_t x = 1; x + 1 < width; ++x) {
                update(x, row[x - 1], row[x + 1]);
            }
            for (const std::size_t x : {std::size_t{0}, width - 1}) {
                update(x, row[x > 0 ? x - 1 : x], row[x + 1 < width ? x + 1 : x]);
            }
        }
        std::swap(now, next);
    }
    return now;
}

}  // namespace heat
