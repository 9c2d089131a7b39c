#pragma once

#include "05_image_filter/image_filter.hpp"
#include "demo/run.hpp"
#include "fast_filter.hpp"

namespace fast_filter {

/// The kernels to run, and how to make the planes that they take.
struct Kernels {
    std::vector<Rung> rungs;
    decltype(&make_plane) make = make_plane;
};

void worked_example(demo::Run& run, const Filter& filter, const Kernels& kernels);

/// Checks every rung on the pictures, each with its label, and times it on the last. Returns the
/// filtered last picture, if every rung was right.
std::optional<steps::Image> climb_ladder(
    demo::Run& run, const std::vector<std::pair<std::string, steps::Image>>& pictures,
    const Filter& filter, const Kernels& kernels, image_filter::Variant variant);

}  // namespace fast_filter
