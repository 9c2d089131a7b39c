#include "demo.hpp"

#include <span>

#include "demo/pictures/pictures.hpp"

namespace image_filter {

void worked_example(demo::Run& run, const Filter& filter, Variant variant) {
    const auto check = [&](const std::string& label, const Image& picture) {
        run.check(label, [&] {
            return demo::compare_pictures(
                filter_on_device(run.lab, picture, filter, variant).picture,
                filter_on_cpu(picture, filter));
        });
    };
    Image picture{5, 4, 1, std::vector<cl_uchar>(20)};
    picture.pixels[0] = 90;   // A bright pixel in a corner,
    picture.pixels[13] = 45;  // and a dimmer one with all its neighbours.
    const Image on_cpu = filter_on_cpu(picture, filter);
    const Image on_device = filter_on_device(run.lab, picture, filter, variant).picture;

    fmt::print("\n  {:<23}{:<23}{}, device\n", "Picture", fmt::format("{}, CPU", filter.name),
               filter.name);
    for (std::size_t y = 0; y < picture.height; ++y) {
        const auto row = [y](const Image& image) {
            return fmt::format(
                "{:4}", fmt::join(std::span{&image.pixels[y * image.width], image.width}, ""));
        };
        fmt::print("{}   {}   {}\n", row(picture), row(on_cpu), row(on_device));
    }
    fmt::print("\n");
    check("worked example", picture);
    check("random 1009 x 601 grey", demo::random_picture(1009, 601, run.seed));
}

std::optional<Image> filter_and_time(demo::Run& run, const std::string& label, const Image& picture,
                                     const Filter& filter, Variant variant) {
    // A grey picture tests only one channel, so try colour too. This also builds the kernel.
    const Image colour = demo::random_picture(11, 5, run.seed, 4);
    const steps::Check in_colour = run.attempt("colour", [&] {
        return demo::compare_pictures(filter_on_device(run.lab, colour, filter, variant).picture,
                                      filter_on_cpu(colour, filter));
    });

    Filtered result;
    Image expected;
    double trip_ms = 0;
    double cpu_ms = 0;
    const bool is_right = run.check(label, [&] {
        // [begin timing]
        trip_ms =
            steps::wall_ms([&] { result = filter_on_device(run.lab, picture, filter, variant); });
        cpu_ms = steps::wall_ms([&] { expected = filter_on_cpu(picture, filter); });
        return demo::compare_pictures(result.picture, expected);  // This is not timed.
        // [end timing]
    });
    fmt::print("{:12.2f} ms  device: the kernel alone, by its event\n", result.kernel_ms);
    fmt::print("{:12.2f} ms  device: with buffers and copies, by the wall clock\n", trip_ms);
    fmt::print("{:12.2f} ms  CPU: plain loops on one core, by the wall clock\n", cpu_ms);
    run.verdict.add("random 11 x 5 colour with alpha", in_colour);
    return is_right && in_colour.passed ? std::optional{std::move(result.picture)} : std::nullopt;
}

}  // namespace image_filter
