#include "demo/pictures/pictures.hpp"

#include <steps/system.hpp>

namespace demo {
namespace {

/// The random picture's width and height.
std::pair<std::size_t, std::size_t> random_sides(const PictureOptions& options) {
    return {complete_side(options.width, 1920, options.height, 1920 * 1080),
            complete_side(options.height, 1080, options.width, 1920 * 1080)};
}

}  // namespace

PictureOptions::PictureOptions(steps::CommandLine& command_line) {
    command_line.path("--input", input, "A PNG, JPEG, BMP or PNM file (default: random grey)");
    command_line.path("--output", output, "A PNG file for the result (default: none)");
    command_line.size("--width", width, "Width of the random picture (default 1920)");
    command_line.size("--height", height, "Height of the random picture (default 1080)");
}

void PictureOptions::validate() const {
    if ((width || height) && !input.empty()) {
        throw steps::InputError{
            "--width and --height set the size of the random picture; they cannot resize --input"};
    }
    const auto [across, down] = random_sides(*this);
    steps::element_count(across, down);
    if (!output.empty()) {
        steps::check_output(output, across, down);
    }
}

bool PictureOptions::is_default() const {
    return !width && !height && input.empty() && output.empty();
}

steps::Image PictureOptions::load(std::uint32_t seed, const Require& require) const {
    if (input.empty()) {
        const auto [across, down] = random_sides(*this);
        require(across * down, across, down);
        return random_picture(across, down, seed);
    }
    steps::Image picture =
        steps::load_image(input, [&](std::size_t pixels) { require(pixels, 1, 1); });
    require(picture.width * picture.height, picture.width, picture.height);
    return picture;
}

std::string PictureOptions::describe(const steps::Image& picture) const {
    return fmt::format("{}{} x {} {}{}", input.empty() ? "random " : "", picture.width,
                       picture.height, picture.colour_channels() == 1 ? "grey" : "colour",
                       picture.channels > picture.colour_channels() ? " with alpha" : "");
}

steps::Image random_picture(std::size_t width, std::size_t height, std::uint32_t seed,
                            std::size_t channels) {
    const steps::Progress progress{"Making random pixels"};
    return {width, height, channels,
            steps::Random{seed}.integers<cl_uchar>(width * height * channels, 0, 255)};
}

steps::Check compare_pictures(const steps::Image& got, const steps::Image& expected) {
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

void save_result(const std::filesystem::path& input, const std::filesystem::path& output,
                 const std::optional<steps::Image>& result) {
    if (output.empty()) {
        if (!input.empty()) {
            fmt::print("To keep the result, add --output NAME.png\n");
        }
    } else if (result) {
        steps::save_image(output, *result);
        fmt::print("Wrote {}\n", steps::to_text(output));
    } else {
        fmt::print("Did not write {}, because the result is wrong\n", steps::to_text(output));
    }
}

}  // namespace demo
