#include "pictures.hpp"

#include <algorithm>
#include <cmath>

#include <steps/sizes.hpp>

namespace neural_picture {

Picture shrink(const steps::Image& image, std::size_t side) {
    const std::size_t longest = std::max({image.width, image.height, side});
    Picture picture{steps::divide_up(image.width * side, longest),
                    steps::divide_up(image.height * side, longest),
                    {}};
    // Each pixel is the mean of those that fall into it. Its spare channel counts them.
    std::vector<double> sums(picture.width * picture.height * channels);
    const std::size_t colours = image.colour_channels();
    for (std::size_t y = 0; y < image.height; ++y) {
        const std::size_t row = y * picture.height / image.height;
        for (std::size_t x = 0; x < image.width; ++x) {
            const std::uint8_t* pixel = &image.pixels[(y * image.width + x) * image.channels];
            double* sum = &sums[(row * picture.width + x * picture.width / image.width) * channels];
            const double alpha = image.channels > colours ? pixel[colours] / 255.0 : 1.0;
            for (std::size_t channel = 0; channel < 3; ++channel) {
                sum[channel] += 1 + alpha * (pixel[colours == 1 ? 0 : channel] / 255.0 - 1);
            }
            ++sum[3];
        }
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const double mean = sums[i] / sums[i / channels * channels + 3];
        picture.colours.push_back(i % channels < 3 ? static_cast<float>(mean) : 0);
    }
    if (colours == 3) {  // A profile for grey would not suit the colour picture.
        picture.colour_profile = image.colour_profile;
    }
    return picture;
}

steps::Image to_image(const Floats& colours, const Problem& problem, std::size_t width) {
    steps::Image image{width, problem.pixels() / width, 3, {}, {}};
    image.pixels.resize(problem.pixels() * 3);
    for (std::size_t row = 0; row < problem.pixels(); ++row) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            // Unlike std::clamp, these turn a NaN into a number.
            const float value = std::fmin(std::fmax(colours[row * channels + channel], 0.0F), 1.0F);
            image.pixels[problem.order[row] * 3 + channel] =
                static_cast<std::uint8_t>(std::lround(value * 255));
        }
    }
    return image;
}

double psnr(const steps::Image& got, const steps::Image& wanted) {
    double squares = 0;
    for (std::size_t i = 0; i < got.pixels.size(); ++i) {
        const double error = (got.pixels[i] - wanted.pixels[i]) / 255.0;
        squares += error * error;
    }
    return -10 * std::log10(std::max(squares / static_cast<double>(got.pixels.size()), 1e-10));
}

}  // namespace neural_picture
