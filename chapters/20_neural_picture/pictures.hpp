// Between picture files, with their bytes, and the network, with its floats.
#pragma once

#include <steps/image.hpp>

#include "problem.hpp"

namespace neural_picture {

/// The built-in drawing: balloons over a lake at sunset, three quarters as tall as it is wide.
steps::Image draw_balloons(std::size_t width);

/// Puts the colours of a problem's shuffled rows back in their places, as RGB bytes.
steps::Image to_image(const Floats& colours, const Problem& problem, std::size_t width);

/// How near `got` is to `wanted`, in dB: the peak signal-to-noise ratio. Equal pictures get 100.
double psnr(const steps::Image& got, const steps::Image& wanted);

}  // namespace neural_picture
