#pragma once

#include "demo/run.hpp"
#include "image_filter.hpp"

namespace image_filter {

/// Shows a small picture before and after, then checks an awkward size.
void worked_example(demo::Run& run, const Filter& filter, Variant variant);

/// Filters `picture`, prints the times, and returns the result if it is right.
std::optional<Image> filter_and_time(demo::Run& run, const std::string& label, const Image& picture,
                                     const Filter& filter, Variant variant);

}  // namespace image_filter
