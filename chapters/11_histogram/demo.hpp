#pragma once

#include "demo/pictures/pictures.hpp"

namespace histogram {

void worked_example(demo::Run& run);

/// Checks and times every rung on `size` random bytes and on equal ones, and checks the look-up.
void climb_ladders(demo::Run& run, std::size_t size);

/// The equalised picture, if both steps on the device were right.
std::optional<steps::Image> equalise(demo::Run& run, steps::Image image);

}  // namespace histogram
