#include "image_filter.hpp"

namespace image_filter {
namespace {

Image weighted_on_cpu(const Image& grey, const Filter& filter) {
    Image result = grey;
    const auto width = static_cast<int>(grey.width);
    const auto height = static_cast<int>(grey.height);
    for (int y = 0; y < height; ++y) {
        const std::array rows{std::max(y - 1, 0), y, std::min(y + 1, height - 1)};
        for (int x = 0; x < width; ++x) {
            const std::array cols{std::max(x - 1, 0), x, std::min(x + 1, width - 1)};
            int sum = filter.divisor / 2;
            for (int i = 0; i < 9; ++i) {
                sum += filter.weights[i] * grey.pixels[rows[i / 3] * width + cols[i % 3]];
            }
            result.pixels[y * width + x] =
                static_cast<cl_uchar>(std::clamp(sum / filter.divisor, 0, 255));
        }
    }
    return result;
}

}  // namespace

Image filter_on_cpu(const Image& picture, const Filter& filter) {
    const auto filter_grey = [&](const Image& grey) {
        return Filtered{weighted_on_cpu(grey, filter)};
    };
    return filter_channels(picture, filter_grey).picture;
}

}  // namespace image_filter
