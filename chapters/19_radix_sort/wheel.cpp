#include "wheel.hpp"

#include <cmath>
#include <numbers>

namespace radix_sort {
namespace {

constexpr int tints = 5;  // Spokes in each of the 16 families of colours.
constexpr int spokes = 16 * tints;
constexpr int rings = 16;
constexpr double turn = 2 * std::numbers::pi;
constexpr std::uint8_t background = 18;

/// `hue` goes round the rainbow from 0 to 1. `lightness` is 0 for black and 1 for white.
cl_uint colour_of(double hue, double lightness) {
    cl_uint colour = 0;
    for (const double peak : {0.0, 1.0 / 3, 2.0 / 3}) {  // The hues of red, green and blue.
        const double share = std::clamp(1.3 * std::cos(turn * (hue - peak)), -1.0, 1.0);
        const double level = lightness + share * std::min(lightness, 1 - lightness);
        colour = colour << 8U | static_cast<cl_uint>(255 * level);
    }
    return colour;
}

void draw_dot(steps::Image& image, double x, double y, double radius, cl_uint colour) {
    const auto pixel = [](double position) { return static_cast<std::size_t>(position); };
    for (std::size_t row = pixel(y - radius); row <= pixel(y + radius + 1); ++row) {
        for (std::size_t col = pixel(x - radius); col <= pixel(x + radius + 1); ++col) {
            // A pixel on the edge takes only part of the colour, so that the dot looks round.
            const double distance =
                std::hypot(static_cast<double>(col) - x, static_cast<double>(row) - y);
            const double cover = std::round(3 * std::clamp(radius + 0.5 - distance, 0.0, 1.0)) / 3;
            for (std::size_t channel = 0; channel < 3; ++channel) {
                std::uint8_t& level = image.pixels[(row * image.width + col) * 3 + channel];
                const double paint = (colour >> (16 - 8 * channel)) & 255U;
                level = static_cast<std::uint8_t>(level + cover * (paint - level));
            }
        }
    }
}

}  // namespace

Dots shuffled_dots(std::uint32_t seed) {
    Dots dots;
    steps::Random random{seed};
    for (int spoke = 0; spoke < spokes; ++spoke) {
        for (int ring = 0; ring < rings; ++ring) {
            const int family = spoke / tints - 8;  // From -8 to 7, so half the keys are negative.
            const int key = (family * 0x100 + spoke % tints * 0x10 + ring) * 0x10'0000;
            const cl_uint colour = colour_of(1.0 * spoke / spokes, 0.95 - 0.04 * ring);

            // Not std::shuffle, whose order differs from one standard library to the next.
            const auto place = random.integers<std::ptrdiff_t>(1, 0, std::ssize(dots.keys)).front();
            dots.keys.insert(dots.keys.begin() + place, key);
            dots.colours.insert(dots.colours.begin() + place, colour);
        }
    }
    return dots;
}

steps::Image draw_wheel(const std::vector<cl_uint>& colours) {
    steps::Image image{wheel_side, wheel_side, 3,
                       std::vector<std::uint8_t>(wheel_side * wheel_side * 3, background)};
    constexpr double centre = wheel_side / 2.0;
    for (int spoke = 0; spoke < spokes; ++spoke) {
        for (int ring = 0; ring < rings; ++ring) {
            // Each ring is turned by half a spoke, so that its dots fit between those of the last.
            const double angle = turn * (spoke + (ring - rings + 1) / 2.0) / spokes;
            const double reach = 0.92 * centre * std::pow(1.072, ring - rings + 1);
            draw_dot(image, centre + reach * std::sin(angle), centre - reach * std::cos(angle),
                     0.48 * turn * reach / spokes, colours.at(spoke * rings + ring));
        }
    }
    return image;
}

}  // namespace radix_sort
