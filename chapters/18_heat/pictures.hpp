// From a picture to plates, and from plates to a frame.
#pragma once

#include <steps/image.hpp>

#include "heat.hpp"

namespace heat {

/// A warm plate with hot and cold spots, laid out like the seeds of a sunflower.
Plate sunflower(std::size_t width, std::size_t height);

/// One plate for a grey picture, or three for red, green and blue. Light is hot.
std::vector<Plate> plates_of(const steps::Image& picture);

/// One plate in the colours of a thermal camera, or three as red, green and blue.
steps::Image paint(const std::vector<Plate>& plates);

}  // namespace heat
