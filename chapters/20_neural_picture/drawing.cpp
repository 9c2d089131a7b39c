// The built-in picture, as a function from a place to a colour. x goes from 0 to 1 across, and y
// from 0 to 0.75 down. Each part paints over those before it.
#include <algorithm>
#include <cmath>

#include "demo/pictures/shrink.hpp"
#include "problem.hpp"

namespace neural_picture {
namespace {

using Colour = std::array<double, 3>;

constexpr double shore = 0.55;

/// `from` at 0 and below, `to` at 1 and above.
Colour blend(Colour from, const Colour& to, double amount) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        from[i] = std::lerp(from[i], to[i], std::clamp(amount, 0.0, 1.0));
    }
    return from;
}

/// A wave of straight lines, from 0 to 1.
double zigzag(double x) {
    return 2 * std::abs(x - std::round(x));
}

Colour sky_and_mountains(double x, double y) {
    Colour colour = blend({22, 30, 92}, {150, 70, 150}, y / 0.25);
    colour = blend(colour, {255, 150, 90}, (y - 0.17) / 0.27);
    const double from_sun = std::hypot(x - 0.68, y - 0.39);
    colour = blend(colour, {255, 210, 110}, std::exp(-from_sun * from_sun * 35));
    colour = from_sun < 0.075 ? Colour{255, 248, 205} : colour;

    const double valley = 0.17 * std::min(std::abs(x - 0.68), 0.4);
    if (y > 0.47 - valley - 0.06 * zigzag(x * 3.1 - 0.1) - 0.015 * zigzag(x * 9.7)) {
        colour = blend({120, 60, 130}, {235, 125, 125}, (y - 0.36) / 0.22);
    }
    if (y > 0.56 - 1.2 * valley - 0.04 * zigzag(x * 2.3 + 0.4) - 0.012 * zigzag(x * 7.9)) {
        colour = blend({40, 30, 85}, {85, 50, 115}, (y - 0.45) / 0.12);
    }
    return colour;
}

Colour lake(double x, double y) {
    const double depth = y - shore;
    const Colour mirrored =
        sky_and_mountains(x + 0.12 * depth * std::sin(y * 170), shore - 1.35 * depth);
    return blend(mirrored, {20, 45, 105}, 0.15 + 1.6 * depth);
}

/// `x` and `y` count from the balloon's middle, in radii.
Colour balloon(Colour behind, double x, double y, const Colour& stripe) {
    // A circle above, and below it a cone.
    const double half_width = y < 0.6 ? std::sqrt(std::max(1 - y * y, 0.0)) : 1.28 - 0.8 * y;
    if (y < 1.3 && std::abs(x) < half_width) {
        const double around = std::asin(x / half_width);
        const Colour cloth = std::cos(7 * around) > 0 ? stripe : Colour{255, 236, 190};
        return blend(cloth, {60, 25, 80}, 0.2 - 0.25 * around);  // The sun is to the right.
    }
    if (y > 1.3 && y < 1.5 && std::abs(x) < 0.5 * (y - 1.25)) {
        return {255, 225, 110};  // The flame.
    }
    return y > 1.5 && y < 1.78 && std::abs(x) < 0.19 ? Colour{70, 35, 35} : behind;
}

Colour scene(double x, double y) {
    Colour colour = y < shore ? sky_and_mountains(x, y) : lake(x, y);
    colour = balloon(colour, (x - 0.29) / 0.15, (y - 0.195) / 0.15, {235, 50, 60});
    return balloon(colour, (x - 0.83) / 0.065, (y - 0.135) / 0.065, {20, 175, 180});
}

}  // namespace

steps::Image draw_balloons(std::size_t width) {
    // Drawn three times too large and then shrunk, which makes the edges smooth.
    steps::Image large{3 * width, 3 * ((3 * width + 3) / 4), 3, {}, {}};
    const auto side = static_cast<double>(large.width);
    for (std::size_t y = 0; y < large.height; ++y) {
        for (std::size_t x = 0; x < large.width; ++x) {
            for (const double value :
                 scene(static_cast<double>(x) / side, static_cast<double>(y) / side)) {
                large.pixels.push_back(static_cast<std::uint8_t>(value));
            }
        }
    }
    return demo::shrink(large, width, width);
}

}  // namespace neural_picture
