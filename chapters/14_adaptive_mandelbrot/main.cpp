#include <algorithm>
#include <functional>
#include <numeric>

#include <fmt/format.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/progress.hpp>
#include <steps/sizes.hpp>
#include <steps/system.hpp>
#include <steps/verify.hpp>

#include "adaptive_mandelbrot.hpp"
#include "pictures.hpp"
#include "reference.hpp"

namespace {

using namespace adaptive_mandelbrot;
namespace fs = std::filesystem;

/// A picture small enough to print, with a character for each pixel.
steps::Check worked_example(const cl::Device& device, Mode mode, const steps::Options& options) {
    const Scene scene = make_scene(25, 17, 50);
    const Drawing drawing = draw_adaptive(device, mode, scene, options.kernel_dir).drawing;
    for (std::size_t i = 0; i < drawing.counts.size(); ++i) {
        const int count = drawing.counts[i];
        const char* pixel = count == scene.iterations ? "##" : count > 5 ? "++" : " .";
        fmt::print("{}{}", i % scene.width == 0 ? "\n" : "", pixel);
    }
    fmt::print("\n\n");
    return steps::compare(drawing.counts, subdivide_on_cpu(scene, count_on_cpu(scene)).counts,
                          scene.width);
}

steps::Check check_drawing(const Scene& scene, const Drawing& got, const Drawing& expected) {
    steps::Check pixels = steps::compare(got.counts, expected.counts, scene.width);
    const steps::Check cells = steps::compare(got.cells, expected.cells, scene.cells_in_row());
    if (pixels.passed && !cells.passed) {
        return {false, "in the map of blocks, " + cells.detail};
    }
    return pixels;
}

void print_effort(std::string_view method, const Effort& effort) {
    fmt::print("{:<16}{:>11.3f}{:>11.3f}{:>15}{:>17}{:>9}\n", method, effort.kernel_ms,
               effort.wall_ms, effort.launches, effort.enqueued, effort.refused);
}

void print_shortcut(const Drawing& adaptive, const Drawing& per_pixel) {
    const auto computed = std::count(adaptive.cells.begin(), adaptive.cells.end(), 0);
    const std::size_t differing =
        std::inner_product(adaptive.counts.begin(), adaptive.counts.end(), per_pixel.counts.begin(),
                           std::size_t{0}, std::plus{}, std::not_equal_to{});
    fmt::print("\nFilled without computing: {} of {} cells of {} x {} pixels\n",
               adaptive.cells.size() - computed, adaptive.cells.size(), leaf_size, leaf_size);
    fmt::print("Different from the per-pixel picture: {} of {} pixels\n", differing,
               adaptive.counts.size());
}

/// Draws the scene in each way that `mode` allows. Returns the adaptive drawing if all were right.
std::optional<Drawing> draw_and_check(const cl::Device& device, Mode mode, const Scene& scene,
                                      const steps::Options& options, steps::Verdict& verdict) {
    const Drawing exact{
        steps::with_progress("Drawing on the CPU", [&] { return count_on_cpu(scene); })};
    const Drawing expected = subdivide_on_cpu(scene, exact.counts);
    fmt::print("{} x {} pixels, up to {} iterations\n\n", scene.width, scene.height,
               scene.iterations);
    fmt::print("{:<16}{:>11}{:>11}{:>15}{:>17}{:>9}\n", "Method", "kernels ms", "wall ms",
               "host launches", "device enqueues", "refused");

    Result result;
    std::vector<std::pair<std::string, steps::Check>> checks;
    const auto run = [&](const std::string& method, const Drawing& reference, auto draw) {
        result = steps::with_progress("Drawing: " + method, draw);
        print_effort(method, result.effort);
        checks.emplace_back(method, check_drawing(scene, result.drawing, reference));
    };
    const fs::path& kernel_dir = options.kernel_dir;
    run("per pixel", exact, [&] { return draw_per_pixel(device, scene, kernel_dir); });
    run("host levels", expected,
        [&] { return draw_adaptive(device, Mode::host, scene, kernel_dir); });
    if (mode == Mode::device) {
        run("device enqueue", expected,
            [&] { return draw_adaptive(device, mode, scene, kernel_dir); });
    }
    print_shortcut(result.drawing, exact);

    bool right = true;
    for (const auto& [method, check] : checks) {
        verdict.add(method, check);
        right = right && check.passed;
    }
    return right ? std::optional{std::move(result.drawing)} : std::nullopt;
}

/// set.png gives set-blocks.png.
fs::path blocks_path(const fs::path& output) {
    return (output.parent_path() / output.stem()).concat("-blocks.png");
}

/// The file to write. A bad `--output` is refused; a folder that takes no default file is not.
std::optional<fs::path> choose_output(const fs::path& given, const Scene& scene) {
    const fs::path output = given.empty() ? "mandelbrot.png" : given;
    try {
        steps::check_output(output, scene.width, scene.height);
        steps::check_output(blocks_path(output));
        return output;
    } catch (const steps::InputError& error) {
        if (!given.empty()) {
            throw;
        }
        fmt::print("No pictures will be saved: {}\n", error.what());
        return std::nullopt;
    }
}

void save(const fs::path& output, const Scene& scene, const Drawing& drawing) {
    steps::save_image(output, paint_set(scene, drawing));
    steps::save_image(blocks_path(output), paint_blocks(scene, drawing));
    fmt::print("Wrote {} and {}\n", steps::to_text(output), steps::to_text(blocks_path(output)));
}

/// A side that was not given takes its default, or less if that would make a long run.
std::size_t complete_side(std::optional<std::size_t> side, std::size_t usual,
                          std::optional<std::size_t> other_side) {
    constexpr std::size_t quick = 4'000'000;  // Pixels.
    return side.value_or(std::min(usual, steps::divide_up(quick, other_side.value_or(1))));
}

}  // namespace

int main(int argc, char** argv) try {
    std::optional<std::size_t> width;
    std::optional<std::size_t> height;
    std::optional<std::size_t> iterations;
    fs::path output_option;
    device_enqueue::ModeRequest request;
    steps::CommandLine command_line{
        "Chapter 14: draws the Mandelbrot set, splitting the picture only where it has detail.",
        steps::Takes::kernels};
    command_line.size("--width", width, "Pixels in a row (default 1021)");
    command_line.size("--height", height, "Rows (default 763)");
    command_line.size(
        "--iterations", iterations,
        fmt::format("Most steps for a pixel, up to {} (default 256)", max_iterations));
    command_line.path("--output", output_option,
                      "The picture (default mandelbrot.png); NAME-blocks.png is written beside it");
    device_enqueue::add_mode_options(command_line, request);
    const steps::Options options = command_line.parse(argc, argv);
    const Scene scene = make_scene(complete_side(width, 1021, height),
                                   complete_side(height, 763, width), iterations.value_or(256));
    const std::optional<fs::path> output = choose_output(output_option, scene);

    const cl::Device device = steps::announce_device(options.device);
    steps::require_room(device, buffer_bytes(scene));
    const Mode mode = device_enqueue::announce_mode(device, request, 14);

    steps::Verdict verdict;
    if (!width && !height) {
        verdict.add("worked example", worked_example(device, mode, options));
    }
    const std::optional<Drawing> drawing = draw_and_check(device, mode, scene, options, verdict);
    if (drawing && output) {
        save(*output, scene, *drawing);
    }
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
