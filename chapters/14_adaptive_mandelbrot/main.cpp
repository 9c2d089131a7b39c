#include "demo.hpp"
#include "demo/mode.hpp"

int main(int argc, char** argv) try {
    using namespace adaptive_mandelbrot;
    demo::SizeOption width;
    demo::SizeOption height;
    demo::SizeOption iterations;
    std::filesystem::path output_option;
    steps::CommandLine command_line{
        "Chapter 14: draws the Mandelbrot set, splitting the picture only where it has detail.",
        steps::Takes::kernels};
    command_line.size("--width", width, "Pixels in a row (default 1021)");
    command_line.size("--height", height, "Rows (default 763)");
    command_line.size(
        "--iterations", iterations,
        fmt::format("Most iterations for a pixel, up to {} (default 256)", max_iterations));
    command_line.path("--output", output_option,
                      "The picture (default mandelbrot.png, if there is none yet); "
                      "NAME-blocks.png is written beside it");
    demo::ModeOptions modes{command_line};
    const steps::Options options = command_line.parse(argc, argv);
    constexpr std::size_t quick = 4'000'000;  // Pixels.
    const Scene scene =
        make_scene(demo::complete_side(width, 1021, height, quick),
                   demo::complete_side(height, 763, width, quick), iterations.value_or(256));
    const std::optional<std::filesystem::path> output = choose_output(output_option, scene);

    demo::Run run{options};
    steps::require_room(run.lab.device, buffer_bytes(scene));
    const Mode mode = modes.announce(run.lab.device, device_enqueue::find_obstacle, 14)
                          ? Mode::device
                          : Mode::host;
    if (!width && !height) {
        worked_example(run, mode);
    }
    const std::optional<Drawing> drawing = compare_methods(run, mode, scene);
    if (drawing && output) {
        save(*output, scene, *drawing);
    }
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
