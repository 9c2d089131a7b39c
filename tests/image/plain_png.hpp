// PNG straight from its specification, so that the tests do not check libpng against itself.
#pragma once

#include <string>

#include <steps/image.hpp>

namespace steps::test {

/// A chunk, with its length and checksum.
std::string png_chunk(const std::string& type, const std::string& data);

/// `data`, compressed as PNG does it.
std::string deflated(const std::string& data);

/// A file that is not interlaced, with `chunks` between its header and its end.
std::string png_file(std::size_t width, std::size_t height, int depth, int colour_type,
                     const std::string& chunks);

/// The pixels of a valid file. Samples are rounded to 8 bits, and palettes are looked up.
Image decode_png(const std::string& file);

}  // namespace steps::test
