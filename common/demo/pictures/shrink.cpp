#include "demo/pictures/shrink.hpp"

#include <algorithm>
#include <cmath>

#include <steps/sizes.hpp>

namespace demo {
namespace {

/// One channel of a pixel, in front of white.
double on_white(const steps::Image& picture, std::size_t x, std::size_t y, std::size_t channel) {
    const std::uint8_t* pixel = &picture.pixels[(y * picture.width + x) * picture.channels];
    const std::size_t colours = picture.colour_channels();
    const double alpha = picture.channels > colours ? pixel[colours] / 255.0 : 1;
    return alpha * pixel[channel] + (1 - alpha) * 255;
}

}  // namespace

steps::Image shrink(const steps::Image& picture, std::size_t width, std::size_t height) {
    width = std::min(width, picture.width);
    height = std::min(height, picture.height);
    steps::Image result{std::min(width, steps::divide_up(height * picture.width, picture.height)),
                        std::min(height, steps::divide_up(width * picture.height, picture.width)),
                        picture.colour_channels(),
                        {},
                        picture.colour_profile};
    const auto mean = [&](std::size_t col, std::size_t row, std::size_t channel) {
        const std::size_t left = col * picture.width / result.width;
        const std::size_t right = (col + 1) * picture.width / result.width;
        const std::size_t top = row * picture.height / result.height;
        const std::size_t bottom = (row + 1) * picture.height / result.height;
        double sum = 0;
        for (std::size_t y = top; y < bottom; ++y) {
            for (std::size_t x = left; x < right; ++x) {
                sum += on_white(picture, x, y, channel);
            }
        }
        return sum / static_cast<double>((right - left) * (bottom - top));
    };
    for (std::size_t row = 0; row < result.height; ++row) {
        for (std::size_t col = 0; col < result.width; ++col) {
            for (std::size_t channel = 0; channel < result.channels; ++channel) {
                result.pixels.push_back(
                    static_cast<std::uint8_t>(std::lround(mean(col, row, channel))));
            }
        }
    }
    return result;
}

}  // namespace demo
