#include "demo.hpp"
#include "demo/pictures/pictures.hpp"

int main(int argc, char** argv) try {
    using namespace image_filter;
    std::string filter_name = "box";
    std::string variant_name = "buffer";
    steps::CommandLine command_line{"Chapter 5: blurs or sharpens a picture, or finds its edges."};
    demo::PictureOptions pictures{command_line};
    command_line.choice("--filter", filter_name, filter_names(), "The 3 x 3 filter (default box)");
    command_line.choice("--variant", variant_name, {"buffer", "image"},
                        "Keep the pixels in buffers or in image objects (default buffer)");
    const steps::Options options = command_line.parse(argc, argv);
    pictures.validate();
    const Filter& filter = filter_named(filter_name);
    const Variant variant = variant_name == "image" ? Variant::image : Variant::buffer;

    demo::Run run{options};
    const Image picture = pictures.load(run.seed, [&](auto pixels, auto width, auto height) {
        require_room(run.lab.device, variant, pixels, width, height);
    });
    if (pictures.is_default()) {
        worked_example(run, filter, variant);
    }
    demo::save_result(pictures.input, pictures.output,
                      filter_and_time(run, pictures.describe(picture), picture, filter, variant));
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
