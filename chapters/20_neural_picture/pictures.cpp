#include "pictures.hpp"

#include <algorithm>
#include <cmath>

namespace neural_picture {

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
