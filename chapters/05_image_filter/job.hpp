// What the command line asks for: a filter, a picture to apply it to, and a file for the result.
#pragma once

#include <string>

#include <steps/cli.hpp>

#include "image_filter.hpp"

namespace image_filter {

/// The values of the chapter's options.
struct Job {
    steps::Options options;             ///< `--device`, `--kernel-dir` and `--seed`.
    Filter filter = filters.front();    ///< `--filter`.
    Variant variant = Variant::buffer;  ///< `--variant`.
    std::filesystem::path input;        ///< `--input`. Empty: random grey pixels.
    std::filesystem::path output;       ///< `--output`. Empty: no file is written.
    std::size_t width = 1920;           ///< Of the random picture.
    std::size_t height = 1080;          ///< Of the random picture.
    bool show_example = false;          ///< True if neither a size nor a file was given.
};

/// Reads the command line, and refuses a bad size or output name before any work is done.
/// `description` opens the `--help` text.
Job read_job(const std::string& description, int argc, char** argv);

/// A grey picture of seeded random pixels.
Image random_picture(std::size_t width, std::size_t height, std::uint32_t seed);

/// The job's input file or random picture, unless `device` cannot filter it.
Image load_picture(const Job& job, const cl::Device& device);

/// A label for a check: "random 1920 x 1080 grey", or "640 x 480 colour with alpha".
std::string describe(const Job& job, const Image& picture);

/// Writes the job's output file, if it has one and the result is right, and says what it did.
void save_result(const Job& job, const Image& result, bool is_right);

}  // namespace image_filter
