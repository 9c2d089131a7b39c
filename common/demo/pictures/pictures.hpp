// What the chapters that work on pictures share: their options, a comparison, and saving.
#pragma once

#include <filesystem>

#include <steps/image.hpp>

#include "demo/run.hpp"

namespace demo {

/// `--input`, `--output`, `--width` and `--height`: a file or a random grey picture to filter.
struct PictureOptions {
    /// Declares the options.
    explicit PictureOptions(steps::CommandLine& command_line);

    /// Throws InputError for a bad size or output name. Call it after parsing, before any work.
    void validate() const;

    /// True if neither a size nor a file was given.
    bool is_default() const;

    /// Is told a picture's size before memory is taken for it, and may throw to refuse it. A file's
    /// sides are known only once it is upright, so at first it is told 1 for each.
    using Require = std::function<void(std::size_t pixels, std::size_t width, std::size_t height)>;

    /// The input file, or random pixels.
    steps::Image load(std::uint32_t seed, const Require& require) const;

    /// A label for a check: "random 1920 x 1080 grey", or "640 x 480 colour with alpha".
    std::string describe(const steps::Image& picture) const;

    std::filesystem::path input;
    std::filesystem::path output;
    SizeOption width;
    SizeOption height;
};

/// A picture of seeded random pixels.
steps::Image random_picture(std::size_t width, std::size_t height, std::uint32_t seed,
                            std::size_t channels = 1);

/// Compares every channel exactly, and places a mismatch by channel, row and column.
steps::Check compare_pictures(const steps::Image& got, const steps::Image& expected);

/// Writes `result` to `output` if there is one, and says what it did. No result means a wrong one.
void save_result(const std::filesystem::path& input, const std::filesystem::path& output,
                 const std::optional<steps::Image>& result);

}  // namespace demo
