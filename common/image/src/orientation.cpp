#include "orientation.hpp"

#include <algorithm>

namespace steps::picture {

unsigned exif_orientation(std::span<const std::uint8_t> exif) {
    // Reads as 0 past the end, so broken data finds no orientation.
    const auto number = [exif](std::uint64_t at, unsigned bytes) {
        std::uint64_t value = 0;
        for (unsigned i = 0; i < bytes && at + bytes <= exif.size(); ++i) {
            value = value * 256 + exif[at + (exif[0] == 'M' ? i : bytes - 1 - i)];
        }
        return value;
    };
    constexpr unsigned orientation_tag = 0x0112;
    constexpr unsigned long_type = 4;

    const std::uint64_t directory = number(4, 4);
    for (std::uint64_t i = 0; i < number(directory, 2); ++i) {
        const std::uint64_t entry = directory + 2 + 12 * i;  // Tag, type, count and value.
        if (number(entry, 2) == orientation_tag) {
            const auto value = number(entry + 8, number(entry + 2, 2) == long_type ? 4 : 2);
            return value >= 1 && value <= 8 ? static_cast<unsigned>(value) : 1;
        }
    }
    return 1;
}

Image turn_upright(Image image, unsigned orientation) {
    if (orientation == 1) {
        return image;
    }
    const bool transpose = orientation >= 5;
    const bool mirror_x =
        orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
    const bool mirror_y = orientation == 3 || orientation == 4 || orientation >= 7;

    Image upright = image;
    if (transpose) {
        std::swap(upright.width, upright.height);
    }
    // Strips of columns keep the rows being written in the cache when transposing.
    constexpr std::size_t strip = 256;
    for (std::size_t left = 0; left < image.width; left += strip) {
        for (std::size_t y = 0; y < image.height; ++y) {
            for (std::size_t x = left; x < std::min(left + strip, image.width); ++x) {
                auto [to_x, to_y] = transpose ? std::pair{y, x} : std::pair{x, y};
                to_x = mirror_x ? upright.width - 1 - to_x : to_x;
                to_y = mirror_y ? upright.height - 1 - to_y : to_y;
                std::copy_n(&image.pixels[(y * image.width + x) * image.channels], image.channels,
                            &upright.pixels[(to_y * upright.width + to_x) * image.channels]);
            }
        }
    }
    return upright;
}

}  // namespace steps::picture
