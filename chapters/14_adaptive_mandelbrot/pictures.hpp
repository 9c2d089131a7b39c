// From counts to colours.
#pragma once

#include <steps/image.hpp>

#include "scene.hpp"

namespace adaptive_mandelbrot {

/// The set in black, and around it colours that grow lighter as the count rises.
steps::Image paint_set(const Scene& scene, const Drawing& drawing);

/// The subdivision: each block outlined, blue if it was filled and orange if it was computed.
steps::Image paint_blocks(const Scene& scene, const Drawing& drawing);

}  // namespace adaptive_mandelbrot
