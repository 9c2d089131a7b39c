// A plate of cells, and the time steps that spread heat through it on one device.
#pragma once

#include <algorithm>

#include <steps/verify.hpp>

#include "fit.hpp"

namespace heat {

/// The longest side of a plate, so that no kernel's `int` overflows in a halo.
inline constexpr std::size_t max_side = 1'000'000;

/// The time steps in one launch of heat_leap.
inline constexpr std::size_t leap_steps = 4;

/// A temperature from 0 to 1 for each cell, row after row.
struct Plate {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<float> cells;

    /// True for a long strip that is narrower than a tile, so that most of each tile is wasted.
    bool is_thin() const { return std::min(width, height) < 16 && std::max(width, height) > 1000; }
};

/// A plate on a device. A launch reads `now` and writes `next`.
struct DevicePlate {
    std::size_t width = 0;
    std::size_t height = 0;
    cl::Buffer now, next;
    bool is_thin = false;
};

/// Throws InputError, naming the limit, unless `device` can hold `copies` plates of this size.
void require_plates(const cl::Device& device, std::size_t width, std::size_t height,
                    std::size_t copies);

DevicePlate upload(const steps::Lab& lab, const Plate& plate);
Plate download(const steps::Lab& lab, const DevicePlate& plate);

/// The four kernels that you write, built for one device, with a host function for each.
class Stages {
public:
    explicit Stages(const steps::Lab& lab);

    // Each of these three enqueues one launch, and does not wait.
    cl::Event heat_step(const DevicePlate& plate);
    cl::Event heat_tile(const DevicePlate& plate);
    cl::Event heat_leap(const DevicePlate& plate);

    /// Returns the largest difference between the two buffers in each work-group's cells.
    std::vector<float> largest_change(const DevicePlate& plate);

    /// The cells that one work-group of largest_change takes.
    std::size_t change_group() const { return change_.group; }

private:
    steps::Lab lab_;
    Fitted step_, tile_, leap_, change_;
};

/// Enqueues `count` time steps, each as one launch of heat_step. The result is in `plate.now`.
void ping_pong(Stages& stages, DevicePlate& plate, std::size_t count);

/// The same with the tiled stages, in as few launches as possible.
void spread(Stages& stages, DevicePlate& plate, std::size_t count);

/// Takes `count` time steps, one or more, and returns the most that a cell changed in the last.
float advance(Stages& stages, DevicePlate& plate, std::size_t count);

/// The reference: `plate` after `count` time steps, in double precision.
std::vector<double> spread_on_cpu(const Plate& plate, std::size_t count);

/// How far from the reference `count` time steps in floats can end, in whatever order they add.
constexpr steps::Tolerance tolerance_after(std::size_t count) {
    return {.absolute = steps::rounding_error(4 * count)};
}

}  // namespace heat
