#pragma once

#include <steps/image.hpp>

#include "demo/run.hpp"
#include "heat.hpp"

namespace heat {

/// A plate has settled once a time step changes no cell by as much as this.
inline constexpr float settled_change = 2e-5F;

/// Step t changes no cell by more than about 0.37 / t, so any plate has settled by this frame.
inline constexpr std::size_t most_steps = 19'683;

/// The time steps at which a frame is taken: 0, 9, 27, 81 and so on, and `last`.
std::vector<std::size_t> frame_steps(std::size_t last);

void worked_example(demo::Run& run);

/// Checks every kernel on a random plate, and times those that take time steps. Returns
/// true if all are right.
bool climb_ladder(demo::Run& run, std::size_t width, std::size_t height);

/// Checks that a random plate, split over `labs`, ends exactly as it does on one device.
bool compare_with_one_device(demo::Run& run, const std::vector<steps::Lab>& labs, std::size_t width,
                             std::size_t height);

/// Spreads the heat of `plates` until they settle or reach step `last`, and prints a line for each
/// frame. Returns the frames if they are all right.
std::optional<std::vector<steps::Image>> film(demo::Run& run, const std::vector<steps::Lab>& labs,
                                              std::vector<Plate> plates, std::size_t last);

}  // namespace heat
