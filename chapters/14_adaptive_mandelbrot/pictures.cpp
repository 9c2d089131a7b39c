#include "pictures.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace adaptive_mandelbrot {
namespace {

using Colour = std::array<std::uint8_t, 3>;

/// A picture in which pixel (x, y) has the colour `colour_at(x, y)`.
template <class ColourAt>
steps::Image paint(const Scene& scene, ColourAt colour_at) {
    steps::Image image{.width = static_cast<std::size_t>(scene.width),
                       .height = static_cast<std::size_t>(scene.height),
                       .channels = 3,
                       .pixels = std::vector<std::uint8_t>(3 * scene.pixels())};
    auto out = image.pixels.begin();
    for (std::size_t y = 0; y < image.height; ++y) {
        for (std::size_t x = 0; x < image.width; ++x) {
            const Colour colour = colour_at(x, y);
            out = std::copy(colour.begin(), colour.end(), out);
        }
    }
    return image;
}

/// Navy through blue and white to amber, on a logarithmic scale, since most counts are small.
Colour colour_of_count(int count) {
    constexpr std::array<Colour, 4> stops{
        {{6, 10, 48}, {28, 100, 200}, {240, 250, 255}, {255, 160, 0}}};
    const double place = std::clamp((std::log2(count + 1) - 1.5) / 2, 0.0, 3.0);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    Colour colour{};
    for (std::size_t i = 0; i < colour.size(); ++i) {
        colour[i] = static_cast<std::uint8_t>(
            std::lerp(stops[below][i], stops[below + 1][i], place - static_cast<double>(below)));
    }
    return colour;
}

}  // namespace

steps::Image paint_set(const Scene& scene, const Drawing& drawing) {
    std::vector<Colour> palette(scene.iterations + 1);  // The last stays black.
    for (int count = 0; count < scene.iterations; ++count) {
        palette[count] = colour_of_count(count);
    }
    return paint(scene, [&](std::size_t x, std::size_t y) {
        return palette.at(drawing.counts[y * scene.width + x]);
    });
}

steps::Image paint_blocks(const Scene& scene, const Drawing& drawing) {
    const std::size_t cells_in_row = scene.cells_in_row();
    return paint(scene, [&](std::size_t x, std::size_t y) -> Colour {
        const std::size_t filled = drawing.cells[y / leaf_size * cells_in_row + x / leaf_size];
        const std::size_t size = filled == 0 ? leaf_size : filled;
        if (x % size == 0 || y % size == 0) {
            return {31, 35, 40};
        }
        const bool in_set = drawing.counts[y * scene.width + x] == scene.iterations;
        if (filled == 0) {
            return in_set ? Colour{190, 110, 20} : Colour{255, 205, 140};
        }
        return in_set ? Colour{60, 115, 195} : Colour{190, 220, 255};
    });
}

}  // namespace adaptive_mandelbrot
