#pragma once

#include <steps/image.hpp>

#include "demo/run.hpp"

namespace radix_sort {

/// Prints a few keys and their values after each pass.
void worked_example(demo::Run& run);

/// Checks and times every rung on `size` random keys with values, and checks the other key types.
/// Returns true if all is right.
bool climb_ladder(demo::Run& run, std::size_t size);

/// Sorts a wheel of colours with the stages, and draws it after each pass that moves anything.
/// There is no picture if the sort is wrong.
std::optional<steps::Image> draw_passes(demo::Run& run);

}  // namespace radix_sort
