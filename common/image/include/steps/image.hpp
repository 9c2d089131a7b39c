/// @file
/// Pictures: PNG, JPEG, BMP and PNM in, PNG out. Link `steps::image` to use them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

namespace steps {

/// The most pixels in a picture file. At four bytes each, they stay below steps::max_elements.
inline constexpr std::size_t max_pixels = 500'000'000;

/// A picture with one byte per channel, stored from the top row down with no gap between rows.
struct Image {
    std::size_t width = 0;             ///< Pixels in a row.
    std::size_t height = 0;            ///< Rows.
    std::size_t channels = 1;          ///< 1: grey. 2: grey and alpha. 3: RGB. 4: RGB and alpha.
    std::vector<std::uint8_t> pixels;  ///< A pixel's channels lie side by side.
    std::vector<std::uint8_t> colour_profile;  ///< The file's ICC profile, if it had one.

    /// The channels that are not alpha, which come first: 1 or 3.
    std::size_t colour_channels() const { return channels < 3 ? 1 : 3; }
};

/// One channel of `image`, as a grey picture. Throws std::invalid_argument if it has no such one.
Image get_channel(const Image& image, std::size_t channel);

/// Replaces one channel of `image` with `grey`, a grey picture of the same size.
/// Throws std::invalid_argument if there is no such channel, or the sizes differ.
void set_channel(Image& image, std::size_t channel, const Image& grey);

/// Is told a picture's number of pixels before memory is taken for them, and may throw to refuse.
using PixelCountCheck = std::function<void(std::size_t)>;

/// Reads a picture and turns it upright. Its content decides the format, whatever its name.
/// Throws InputError, naming the file and the cause, rather than return a doubtful pixel.
Image load_image(const std::filesystem::path& path, const PixelCountCheck& check = {});

/// Throws InputError unless `path` ends in `.png` and can be written, and a picture of this size
/// is within max_pixels. Call it before long work.
void check_output(const std::filesystem::path& path, std::size_t width = 1, std::size_t height = 1);

/// Writes a PNG file whole, or throws and leaves `path` as it was: InputError where
/// check_output() would, and EnvironmentError if the disk is full. Throws std::invalid_argument if
/// the pixels do not match the picture's size and channels.
void save_image(const std::filesystem::path& path, const Image& image);

}  // namespace steps
