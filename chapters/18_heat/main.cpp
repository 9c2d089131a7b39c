#include "demo.hpp"
#include "demo/pictures/frames.hpp"
#include "demo/pictures/pictures.hpp"
#include "demo/pictures/shrink.hpp"
#include "pictures.hpp"
#include "split_plate.hpp"

int main(int argc, char** argv) try {
    using namespace heat;
    demo::SizeOption width;
    demo::SizeOption height;
    demo::SizeOption step_limit;
    demo::SizeOption devices;
    std::filesystem::path input;
    std::filesystem::path output;
    steps::CommandLine command_line{"Chapter 18: heat spreads through a plate, or your picture."};
    command_line.size("--width", width, "Cells in a row (default 251); --input shrinks to fit");
    command_line.size("--height", height, "Rows (default 241); --input shrinks to fit");
    command_line.size("--steps", step_limit,
                      "Stop at this time step, unless the plate settles first");
    command_line.size("--devices", devices, "Split the plate over this many devices (default 1)");
    command_line.path("--input", input, "A PNG, JPEG, BMP or PNM file to start from");
    command_line.path("--output", output, "A PNG file for the strip of frames (default: none)");
    const steps::Options options = command_line.parse(argc, argv);
    const bool has_size = width || height;

    demo::Run run{options};
    const auto labs = open_devices(run.lab, devices.value_or(1), options.kernel_dir);
    constexpr std::size_t quick_cells = 1'000'000;
    std::size_t across = demo::complete_side(width, 251, height, quick_cells);
    std::size_t down = demo::complete_side(height, 241, width, quick_cells);
    std::vector<Plate> plates;
    std::vector<std::uint8_t> colour_profile;
    if (!input.empty()) {
        const std::size_t open_side = has_size ? steps::max_elements : 320;
        const steps::Image picture = demo::shrink(
            steps::load_image(input), width.value_or(open_side), height.value_or(open_side));
        plates = plates_of(picture);
        if (picture.channels == 3) {  // Grey is painted in our own colours.
            colour_profile = picture.colour_profile;
        }
        across = plates[0].width;
        down = plates[0].height;
    }
    const std::size_t colours = std::max<std::size_t>(plates.size(), 1);
    require_plates(run.lab.device, across, down, 2 * colours + 2);
    require_bands(down, labs.size());

    const std::size_t quick_updates = steps::is_simulator(run.lab.device) ? 10'000 : 1'000'000'000;
    const std::size_t quick_steps = steps::divide_up(quick_updates, across * down * colours);
    const std::size_t last = std::min(step_limit.value_or(quick_steps), most_steps);
    constexpr std::size_t in_row = 4;
    if (!output.empty()) {
        const std::size_t frames = frame_steps(last).size();
        steps::check_output(output, demo::strip_length(std::min(frames, in_row), across),
                            demo::strip_length(steps::divide_up(frames, in_row), down));
    }

    if (!has_size && input.empty()) {
        worked_example(run);
    }
    std::optional<steps::Image> strip;
    if (climb_ladder(run, has_size ? across : 1009, has_size ? down : 601) &&
        (labs.size() == 1 || compare_with_one_device(run, labs, across, down))) {
        if (plates.empty()) {
            plates.push_back(sunflower(across, down));
        }
        if (const auto frames = film(run, labs, std::move(plates), last);
            frames && !output.empty()) {
            strip = demo::strip(*frames, in_row);
            strip->colour_profile = colour_profile;
        }
    }
    demo::save_result(input, output, strip);
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
