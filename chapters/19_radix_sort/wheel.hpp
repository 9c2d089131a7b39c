// The picture of the passes: an array of colours, drawn as a wheel of dots.
#pragma once

#include <steps/image.hpp>

#include "demo/run.hpp"

namespace radix_sort {

/// The width and the height of one wheel, in pixels.
inline constexpr std::size_t wheel_side = 300;

/// Signed keys, and for each a colour as 0xRRGGBB. Only the top three digits of a key are not 0.
struct Dots {
    std::vector<cl_int> keys;
    std::vector<cl_uint> colours;
};

/// Dots that make a colour wheel when they are sorted, in a random order.
Dots shuffled_dots(std::uint32_t seed);

/// Draws the colours of all the dots in their order: along each spoke, then clockwise.
steps::Image draw_wheel(const std::vector<cl_uint>& colours);

}  // namespace radix_sort
