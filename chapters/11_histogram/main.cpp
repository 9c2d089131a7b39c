#include "demo.hpp"

int main(int argc, char** argv) try {
    demo::SizeOption size_option;
    std::filesystem::path input;
    std::filesystem::path output;
    steps::CommandLine command_line{"Chapter 11: counts bytes, and equalises a picture."};
    command_line.size("--size", size_option, "How many random bytes (default 1000003)");
    command_line.path("--input", input, "A PNG, JPEG, BMP or PNM picture to equalise instead");
    command_line.path("--output", output, "The PNG file for the equalised picture");
    const steps::Options options = command_line.parse(argc, argv);
    if (size_option && !input.empty()) {
        throw steps::InputError{"--size does not go with --input: a picture has its own size"};
    }
    if (!output.empty()) {
        if (input.empty()) {
            throw steps::InputError{"--output needs --input, the picture to equalise"};
        }
        steps::check_output(output);
    }

    demo::Run run{options};
    const auto require_room = [&](std::size_t size) {
        steps::require_room(run.lab.device, {size, size});
    };
    if (input.empty()) {
        const std::size_t size = size_option.value_or(1'000'003);
        require_room(size);
        if (!size_option) {
            histogram::worked_example(run);
        }
        histogram::climb_ladders(run, size);
    } else {
        demo::save_result(input, output,
                          histogram::equalise(run, steps::load_image(input, require_room)));
    }
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
