#include "pictures.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "demo/pictures/frames.hpp"

namespace heat {
namespace {

/// A picture's byte is about the square root of the light that it stands for. Spreading the light,
/// and not the bytes, makes bright parts glow.
float light_of(std::uint8_t byte) {
    return static_cast<float>(byte * byte) / (255 * 255);
}

std::uint8_t byte_of(float light) {
    return static_cast<std::uint8_t>(std::lround(255 * std::sqrt(std::clamp(light, 0.0F, 1.0F))));
}

/// A cell on the rim gets a part of the temperature, so that the spot looks round.
void paint_spot(Plate& plate, double x, double y, double radius, float temperature) {
    const auto within = [](double place, std::size_t count) {
        return static_cast<std::size_t>(std::clamp(place, 0.0, static_cast<double>(count)));
    };
    const double rim = radius + 1;
    for (auto row = within(y - rim, plate.height); row < within(y + rim, plate.height); ++row) {
        for (auto col = within(x - rim, plate.width); col < within(x + rim, plate.width); ++col) {
            const double away =
                std::hypot(static_cast<double>(col) + 0.5 - x, static_cast<double>(row) + 0.5 - y);
            const auto part = static_cast<float>(std::clamp(radius + 0.5 - away, 0.0, 1.0));
            float& cell = plate.cells[row * plate.width + col];
            cell = std::lerp(cell, temperature, part);
        }
    }
}

}  // namespace

Plate sunflower(std::size_t width, std::size_t height) {
    constexpr int seeds = 500;
    const double golden_angle = std::numbers::pi * (3 - std::sqrt(5.0));
    const auto across = static_cast<double>(width);
    const auto down = static_cast<double>(height);
    const double reach = std::hypot(across, down) / 2;  // From the middle to a corner.
    Plate plate{width, height, std::vector<float>(width * height, 0.45F)};
    for (int seed = 0; seed < seeds; ++seed) {
        const double out = std::sqrt((seed + 0.5) / seeds);
        const double angle = seed * golden_angle;
        const double wave = std::sin(3 * angle + 9 * out);  // Three arms of a spiral.
        const double radius = reach * 0.036 * (0.35 + 0.65 * std::abs(wave));
        paint_spot(plate, across / 2 + reach * out * std::cos(angle),
                   down / 2 + reach * out * std::sin(angle), radius, wave > 0 ? 1.0F : 0.0F);
    }
    return plate;
}

std::vector<Plate> plates_of(const steps::Image& picture) {
    std::vector<Plate> plates(picture.channels, {picture.width, picture.height});
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        plates[i % picture.channels].cells.push_back(light_of(picture.pixels[i]));
    }
    return plates;
}

steps::Image paint(const std::vector<Plate>& plates) {
    const Plate& first = plates.front();
    if (plates.size() == 1) {
        // A few shades show the lines of equal temperature, as on a weather map.
        constexpr float shades = 32;
        std::vector<float> rounded = first.cells;
        for (float& cell : rounded) {
            cell = std::round(cell * shades) / shades;
        }
        return demo::paint_values(rounded, first.width, first.height);
    }
    steps::Image frame{first.width, first.height, plates.size()};
    for (std::size_t i = 0; i < first.cells.size(); ++i) {
        for (const Plate& plate : plates) {
            frame.pixels.push_back(byte_of(plate.cells[i]));
        }
    }
    return frame;
}

}  // namespace heat
