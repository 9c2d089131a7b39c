#include "image_filter.hpp"

#include <fmt/format.h>

namespace image_filter {

// [begin channels]
Filtered filter_channels(const Image& picture,
                         const std::function<Filtered(const Image&)>& filter_grey) {
    Filtered result{picture};  // The loop never reaches alpha, so this copy of it stays.
    for (std::size_t channel = 0; channel < picture.colour_channels(); ++channel) {
        const Filtered grey = filter_grey(steps::get_channel(picture, channel));
        steps::set_channel(result.picture, channel, grey.picture);
        result.kernel_ms += grey.kernel_ms;
    }
    return result;
}
// [end channels]

Filtered filter_on_device(const cl::Device& device, const Image& picture, const Filter& filter,
                          Variant variant, const std::filesystem::path& kernel_dir) {
    if (variant == Variant::image) {
        return sampled(device, picture, filter, kernel_dir);
    }
    return filter_channels(picture, [&](const Image& grey) {
        return filter.name == "box" ? box(device, grey, kernel_dir)
                                    : weighted(device, grey, filter, kernel_dir);
    });
}

Image filter_on_cpu(const Image& picture, const Filter& filter) {
    const auto filter_grey = [&](const Image& grey) {
        return Filtered{filter.name == "box" ? box_on_cpu(grey) : weighted_on_cpu(grey, filter)};
    };
    return filter_channels(picture, filter_grey).picture;
}

steps::Check compare_pictures(const Image& got, const Image& expected) {
    steps::Check whole = steps::compare(got.pixels, expected.pixels, expected.width);
    if (whole.passed || expected.channels == 1 || got.channels != expected.channels) {
        return whole;
    }
    // A column counts pixels, not bytes, only within one channel.
    for (std::size_t channel = 0; channel < expected.channels; ++channel) {
        const steps::Check check =
            steps::compare(steps::get_channel(got, channel).pixels,
                           steps::get_channel(expected, channel).pixels, expected.width);
        if (!check.passed) {
            return {false, fmt::format("in channel {}, {}", channel, check.detail)};
        }
    }
    return whole;
}

}  // namespace image_filter
