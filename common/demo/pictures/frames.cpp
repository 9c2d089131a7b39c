#include "demo/pictures/frames.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include <steps/sizes.hpp>

namespace demo {
namespace {

constexpr std::size_t gap = 4;

/// A white picture with the channels and the colour profile of `model`.
steps::Image blank_like(const steps::Image& model, std::size_t width, std::size_t height) {
    return {width, height, model.channels,
            std::vector<std::uint8_t>(width * height * model.channels, 255), model.colour_profile};
}

}  // namespace

steps::Image paint_values(std::span<const float> values, std::size_t width, std::size_t height) {
    if (values.size() != width * height) {
        throw std::invalid_argument{"a picture needs one value for each pixel"};
    }
    // Each stop is lighter than the one before, so the order shows without colour vision too.
    constexpr std::array<std::array<float, 3>, 6> stops{{{14, 8, 40},
                                                         {84, 20, 110},
                                                         {180, 48, 86},
                                                         {240, 112, 32},
                                                         {250, 204, 60},
                                                         {255, 255, 255}}};
    steps::Image picture{width, height, 3};
    picture.pixels.reserve(3 * values.size());
    for (const float value : values) {
        const float place = value > 0 ? std::min(value, 1.0F) * (stops.size() - 1) : 0;
        const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
        for (std::size_t i = 0; i < 3; ++i) {
            picture.pixels.push_back(static_cast<std::uint8_t>(std::lerp(
                stops[below][i], stops[below + 1][i], place - static_cast<float>(below))));
        }
    }
    return picture;
}

steps::Image enlarge(const steps::Image& picture, std::size_t factor) {
    steps::Image large = blank_like(picture, picture.width * factor, picture.height * factor);
    std::uint8_t* out = large.pixels.data();
    for (std::size_t y = 0; y < large.height; ++y) {
        for (std::size_t x = 0; x < large.width; ++x) {
            const std::size_t from = y / factor * picture.width + x / factor;
            out = std::copy_n(&picture.pixels[from * picture.channels], picture.channels, out);
        }
    }
    return large;
}

steps::Image strip(const std::vector<steps::Image>& frames, std::size_t in_row) {
    const auto is_like_first = [&](const steps::Image& frame) {
        return frame.width == frames[0].width && frame.height == frames[0].height &&
               frame.channels == frames[0].channels;
    };
    if (frames.empty() || in_row == 0 ||
        !std::all_of(frames.begin(), frames.end(), is_like_first)) {
        throw std::invalid_argument{"a strip needs frames of one size, with the same channels"};
    }
    const steps::Image& first = frames[0];
    steps::Image all =
        blank_like(first, strip_length(std::min(in_row, frames.size()), first.width),
                   strip_length(steps::divide_up(frames.size(), in_row), first.height));
    const std::size_t row_bytes = first.width * first.channels;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const std::size_t left = i % in_row * (first.width + gap);
        const std::size_t top = i / in_row * (first.height + gap);
        for (std::size_t y = 0; y < first.height; ++y) {
            std::copy_n(&frames[i].pixels[y * row_bytes], row_bytes,
                        &all.pixels[((top + y) * all.width + left) * all.channels]);
        }
    }
    return all;
}

std::size_t strip_length(std::size_t frames, std::size_t side) {
    return frames * (side + gap) - gap;
}

}  // namespace demo
