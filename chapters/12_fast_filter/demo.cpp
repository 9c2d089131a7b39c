#include "demo.hpp"

#include "demo/ladder.hpp"
#include "demo/pictures/pictures.hpp"

namespace fast_filter {
namespace {

using namespace image_filter;

/// A picture, the right result, and room for both on the device.
struct Sample {
    Sample(const steps::Lab& lab, const Image& source, const Filter& filter, const Kernels& kernels)
        : picture{&source},
          expected{filter_on_cpu(source, filter)},
          input{kernels.make(lab, source.width, source.height, "input")},
          output{kernels.make(lab, source.width, source.height, "output")} {}

    const Image* picture;
    Image expected;
    Plane input;
    Plane output;
};

Image filter_sample(const steps::Lab& lab, const Rung& rung, const Sample& sample) {
    const auto filter_grey = [&](const Image& grey) {
        write_plane(lab, sample.input, grey.pixels);
        steps::poison(lab.queue, sample.output.buffer);
        rung.run(lab, sample.input, sample.output);
        return Filtered{{grey.width, grey.height, 1, read_plane(lab, sample.output)}};
    };
    return filter_channels(*sample.picture, filter_grey).picture;
}

}  // namespace

void worked_example(demo::Run& run, const Filter& filter, const Kernels& kernels) {
    Image row{18, 1, 1, std::vector<cl_uchar>(18)};
    row.pixels[0] = row.pixels[15] = row.pixels[17] = 90;
    const Sample sample{run.lab, row, filter, kernels};
    const Rung& rung = kernels.rungs.back();

    const auto print = [](std::string_view label, const std::vector<cl_uchar>& pixels) {
        const auto second_strip = pixels.begin() + 16;
        fmt::print("{:<9}{:4}  |{:4}\n", label, fmt::join(pixels.begin(), second_strip, ""),
                   fmt::join(second_strip, pixels.end(), ""));
    };
    fmt::print("\nOne row of 18 pixels is a whole strip and part of another:\n");
    print("picture", row.pixels);
    print(filter.name, filter_sample(run.lab, rung, sample).pixels);
    fmt::print("\n");
    run.check("worked example", [&] {
        return demo::compare_pictures(filter_sample(run.lab, rung, sample), sample.expected);
    });
}

std::optional<Image> climb_ladder(demo::Run& run,
                                  const std::vector<std::pair<std::string, Image>>& pictures,
                                  const Filter& filter, const Kernels& kernels, Variant variant) {
    const steps::Lab& lab = run.lab;
    std::vector<Sample> samples;
    for (const auto& [label, picture] : pictures) {
        const steps::Progress progress{"Filtering on the CPU"};
        samples.emplace_back(lab, picture, filter, kernels);
    }
    const Sample& timed = samples.back();
    const auto channels = static_cast<double>(timed.picture->colour_channels());
    const std::size_t pixels = timed.input.width * timed.input.height;
    demo::Ladder table{run, {.work = 2 * channels * static_cast<double>(pixels)}};

    Image result;
    const auto climb = [&](const std::string& name,
                           const std::function<Image(const Sample&)>& apply,
                           const std::function<double()>& measure) {
        demo::Entry entry{.name = name, .measure = measure};
        for (std::size_t i = 0; i < samples.size(); ++i) {
            entry.tests.emplace_back(pictures[i].first, [&, i] {
                return demo::compare_pictures(result = apply(samples[i]), samples[i].expected);
            });
        }
        table.climb(entry);
    };
    if (variant == Variant::image || filter.name != "box") {  // Otherwise rung 1 stands for it.
        const auto apply = [&](const Sample& sample) {
            return filter_on_device(lab, *sample.picture, filter, variant);
        };
        climb(
            variant == Variant::image ? "chapter 5, image" : "chapter 5",
            [&](const Sample& sample) { return apply(sample).picture; },
            [&] { return apply(timed).kernel_ms; });
    }
    for (const Rung& rung : kernels.rungs) {
        climb(
            rung.name, [&](const Sample& sample) { return filter_sample(lab, rung, sample); },
            [&] { return channels * steps::event_ms(rung.run(lab, timed.input, timed.output)); });
    }
    table.print(channels * run.time("a copy", [&] {
        return demo::copy_ms(lab, timed.input.buffer, timed.output.buffer, pixels);
    }));
    return table.is_right() ? std::optional{std::move(result)} : std::nullopt;
}

}  // namespace fast_filter
