#pragma once

#include "05_image_filter/image_filter.hpp"
#include "demo/run.hpp"
#include "fast_filter.hpp"

namespace fast_filter {

void worked_example(demo::Run& run, const Filter& filter);

/// Checks every rung on the pictures, each with its label, and times it on the last. Returns the
/// filtered last picture, if every rung was right.
std::optional<steps::Image> climb_ladder(
    demo::Run& run, const std::vector<std::pair<std::string, steps::Image>>& pictures,
    const Filter& filter, image_filter::Variant variant);

}  // namespace fast_filter
