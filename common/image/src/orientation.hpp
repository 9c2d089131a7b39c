// A camera stores rows as its sensor saw them, and notes in EXIF data which way was up.
#pragma once

#include <span>

#include <steps/image.hpp>

namespace steps::picture {

/// The orientation, 1 to 8, that `exif` states; 1 (upright) if it states none. `exif` starts at
/// its byte-order mark, "II" or "MM".
unsigned exif_orientation(std::span<const std::uint8_t> exif);

/// `image`, mirrored and turned as `orientation` asks.
Image turn_upright(Image image, unsigned orientation);

}  // namespace steps::picture
