// One reader for each format. Each starts at the file's first byte.
#pragma once

#include "source.hpp"

namespace steps::picture {

Image read_png(Source& source);
Image read_jpeg(Source& source);
Image read_bmp(Source& source);
Image read_pnm(Source& source);

/// The bytes of a PNG file that holds `image`.
std::string encode_png(const Image& image);

}  // namespace steps::picture
