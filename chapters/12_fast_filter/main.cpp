#include "demo.hpp"
#include "demo/pictures/pictures.hpp"
#include "tuned/gapless.hpp"

int main(int argc, char** argv) try {
    using namespace image_filter;
    std::string filter_name = "box";
    std::string variant_name = "buffer";
    bool is_tuned = false;
    steps::CommandLine command_line{"Chapter 12: chapter 5's filters, as fast as memory."};
    demo::PictureOptions pictures{command_line};
    command_line.choice("--filter", filter_name, filter_names(), "The 3 x 3 filter (default box)");
    command_line.choice("--variant", variant_name, {"buffer", "image"},
                        "Keep the pixels in buffers or in image objects (default buffer)");
    command_line.flag("--tuned", is_tuned,
                      "Run the kernels for rows with no gap, in place of the ladder");
    const steps::Options options = command_line.parse(argc, argv);
    pictures.validate();
    const Filter& filter = filter_named(filter_name);
    const Variant variant = variant_name == "image" ? Variant::image : Variant::buffer;

    demo::Run run{options};
    Image picture = pictures.load(run.seed, [&](auto pixels, auto width, auto height) {
        fast_filter::require_planes(run.lab.device, width, height);
        require_room(run.lab.device, variant, pixels, width, height);
    });
    const fast_filter::Kernels kernels =
        is_tuned ? fast_filter::Kernels{fast_filter::tuned::kernels_for(run.lab.device, filter),
                                        fast_filter::tuned::make_gapless_plane}
                 : fast_filter::Kernels{fast_filter::ladder(run.lab.device, filter)};
    std::vector<std::pair<std::string, Image>> labelled;
    if (pictures.is_default()) {
        fast_filter::worked_example(run, filter, kernels);
        labelled.emplace_back("random 1009 x 601 grey", demo::random_picture(1009, 601, run.seed));
    }
    std::string label = pictures.describe(picture);
    labelled.emplace_back(std::move(label), std::move(picture));
    demo::save_result(pictures.input, pictures.output,
                      fast_filter::climb_ladder(run, labelled, filter, kernels, variant));
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
