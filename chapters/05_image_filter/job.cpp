#include "job.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/progress.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>
#include <steps/system.hpp>

namespace image_filter {
namespace {

/// An omitted side shrinks as the given one grows, so that it never makes the run slow.
void set_size(Job& job, std::optional<std::size_t> width, std::optional<std::size_t> height) {
    if ((width || height) && !job.input.empty()) {
        throw steps::InputError{
            "--width and --height size the random picture; they cannot resize --input"};
    }
    const std::size_t pixels = job.width * job.height;
    job.width = width.value_or(std::min(job.width, steps::divide_up(pixels, height.value_or(1))));
    job.height = height.value_or(std::min(job.height, steps::divide_up(pixels, job.width)));
    steps::element_count(job.width, job.height);
}

}  // namespace

Job read_job(const std::string& description, int argc, char** argv) {
    std::vector<std::string> names(filters.size());
    std::ranges::transform(filters, names.begin(), &Filter::name);
    std::string name = names.front();
    std::string variant = "buffer";
    std::optional<std::size_t> width;
    std::optional<std::size_t> height;

    Job job;
    steps::CommandLine command_line{description};
    command_line.path("--input", job.input, "A PNG, JPEG, BMP or PNM file (default: random grey)");
    command_line.path("--output", job.output, "A PNG file for the result (default: none)");
    command_line.choice("--filter", name, names, "The 3 x 3 filter (default box)");
    command_line.choice("--variant", variant, {"buffer", "image"},
                        "Keep the pixels in buffers or in image objects (default buffer)");
    command_line.size("--width", width, "Width of the random picture (default 1920)");
    command_line.size("--height", height, "Height of the random picture (default 1080)");
    job.options = command_line.parse(argc, argv);

    job.filter = *std::ranges::find(filters, name, &Filter::name);
    job.variant = variant == "image" ? Variant::image : Variant::buffer;
    job.show_example = !width && !height && job.input.empty() && job.output.empty();
    set_size(job, width, height);
    if (!job.output.empty()) {
        steps::check_output(job.output, job.width, job.height);
    }
    return job;
}

Image random_picture(std::size_t width, std::size_t height, std::uint32_t seed) {
    const steps::Progress progress{"Making random pixels"};
    return {width, height, 1, steps::Random{seed}.integers<cl_uchar>(width * height, 0, 255)};
}

Image load_picture(const Job& job, const cl::Device& device) {
    const auto require_room = [&](std::size_t pixels) {
        const std::uint64_t bytes = pixels * (job.variant == Variant::image ? rgba_bytes : 1);
        steps::require_room(device, {bytes, bytes});
    };
    if (job.variant == Variant::image) {
        // A file's sides are known only once it has been read and turned upright.
        const bool is_random = job.input.empty();
        require_images(device, is_random ? job.width : 1, is_random ? job.height : 1);
    }
    if (!job.input.empty()) {
        return steps::load_image(job.input, require_room);
    }
    require_room(job.width * job.height);
    return random_picture(job.width, job.height, job.options.seed);
}

std::string describe(const Job& job, const Image& picture) {
    return fmt::format("{}{} x {} {}{}", job.input.empty() ? "random " : "", picture.width,
                       picture.height, picture.colour_channels() == 1 ? "grey" : "colour",
                       picture.channels > picture.colour_channels() ? " with alpha" : "");
}

void save_result(const Job& job, const Image& result, bool is_right) {
    if (job.output.empty()) {
        if (!job.input.empty()) {
            fmt::print("To keep the result, add --output NAME.png\n");
        }
    } else if (is_right) {
        steps::save_image(job.output, result);
        fmt::print("Wrote {}\n", steps::to_text(job.output));
    } else {
        fmt::print("Did not write {}, because the result is wrong\n", steps::to_text(job.output));
    }
}

}  // namespace image_filter
