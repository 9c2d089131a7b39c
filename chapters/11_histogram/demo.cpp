#include "demo.hpp"

#include <steps/device.hpp>

#include "demo/ladder.hpp"
#include "histogram.hpp"
#include "tuned/byte_pairs.hpp"
#include "tuned/one_launch.hpp"

namespace histogram {
namespace {

using Bytes = std::vector<cl_uchar>;
using Bins = std::vector<cl_uint>;

/// The counts of all the `bytes`, from new bins.
Bins count_on_device(const steps::Lab& lab, auto& counter, const cl::Buffer& bytes) {
    const cl::Buffer bins = lab.output<cl_uint>(bin_count, "bins");
    counter.enqueue(lab, bytes, bytes.getInfo<CL_MEM_SIZE>(), bins);
    return lab.download<cl_uint>(bins);
}

void climb_ladder(demo::Run& run, std::string_view kind, const Bytes& bytes) {
    const cl::Buffer buffer = run.lab.upload(bytes, "bytes");
    const Bins expected = count_on_cpu(bytes);
    const std::string input = fmt::format("{} {} bytes", bytes.size(), kind);
    demo::Ladder ladder{run, {.title = input, .work = static_cast<double>(bytes.size())}};
    const auto climb = [&](std::string_view name, auto counter) {
        const cl::Buffer bins = run.lab.output<cl_uint>(bin_count, "bins");
        const auto enqueue = [&] { return counter.enqueue(run.lab, buffer, bytes.size(), bins); };
        const auto test = [&] {
            enqueue();  // Only a second count shows what the first left behind.
            return steps::compare(count_on_device(run.lab, counter, buffer), expected);
        };
        ladder.climb({.name = std::string{name},
                      .tests = {{"bins of " + input, test}},
                      .measure = [&] { return steps::event_ms(enqueue()); }});
    };
    for (const Rung& rung : rungs()) {
        climb(rung.name, Counter{run.lab, rung});
    }
    using namespace tuned;
    if (ladder.can_climb(OneLaunchCounter::name, OneLaunchCounter::extension)) {
        climb(OneLaunchCounter::name, OneLaunchCounter{run.lab});
    }
    if (!steps::is_gpu(run.lab.device)) {  // On a GPU, one work-item could run for many seconds.
        const std::size_t cores = run.lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
        climb(BytePairCounter::name, BytePairCounter{run.lab, cores});
    }
    ladder.print();
}

Bytes look_up_on_cpu(Bytes bytes, const Bytes& table) {
    std::transform(bytes.begin(), bytes.end(), bytes.begin(),
                   [&](cl_uchar byte) { return table[byte]; });
    return bytes;
}

/// A picture's grey levels, or its red, green and blue levels together. Alpha is left out.
Bytes colour_levels(const steps::Image& image) {
    const std::size_t colours = image.colour_channels();
    Bytes levels(image.width * image.height * colours);
    for (std::size_t pixel = 0; pixel < image.width * image.height; ++pixel) {
        std::copy_n(&image.pixels[pixel * image.channels], colours, &levels[pixel * colours]);
    }
    return levels;
}

void set_colour_levels(steps::Image& image, const Bytes& levels) {
    const std::size_t colours = image.colour_channels();
    for (std::size_t pixel = 0; pixel < image.width * image.height; ++pixel) {
        std::copy_n(&levels[pixel * colours], colours, &image.pixels[pixel * image.channels]);
    }
}

}  // namespace

void worked_example(demo::Run& run) {
    const Bytes bytes{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5};
    const cl::Buffer buffer = run.lab.upload(bytes, "bytes");
    Counter counter{run.lab, rungs().front()};
    const Bins bins = count_on_device(run.lab, counter, buffer);
    fmt::print("\nbytes  {}\nbin    0 1 2 3 4 5 6 7 8 9\ncount  {}\n\n", fmt::join(bytes, " "),
               fmt::join(bins.begin(), bins.begin() + 10, " "));
    run.check("worked example", [&] {
        return steps::compare(count_on_device(run.lab, counter, buffer), count_on_cpu(bytes));
    });
}

void climb_ladders(demo::Run& run, std::size_t size) {
    steps::Random random{run.seed};
    Bytes bytes = steps::with_progress("Making the bytes",
                                       [&] { return random.integers<cl_uchar>(size, 0, 255); });
    const Bytes table = random.integers<cl_uchar>(bin_count, 0, steps::poison_byte - 1);
    run.check("look-up in a random table", [&] {
        return steps::compare(look_up(run.lab, run.lab.upload(bytes, "bytes"), table),
                              look_up_on_cpu(bytes, table));
    });
    climb_ladder(run, "random", bytes);
    bytes.assign(size, 255);
    climb_ladder(run, "equal", bytes);
}

std::optional<steps::Image> equalise(demo::Run& run, steps::Image image) {
    const Bytes levels = colour_levels(image);
    steps::require_room(run.lab.device, {levels.size(), levels.size()});
    const cl::Buffer buffer = run.lab.upload(levels, "bytes");
    Bins bins;
    Bytes equalised;
    Counter counter{run.lab, best_rung(run.lab.device)};
    const bool counted = run.check("the picture's bins", [&] {
        bins = count_on_device(run.lab, counter, buffer);
        return steps::compare(bins, count_on_cpu(levels));
    });
    const Bytes table = equalising_table(bins);
    const bool mapped = run.check("equalised levels", [&] {
        equalised = look_up(run.lab, buffer, table);
        return steps::compare(equalised, look_up_on_cpu(levels, table));
    });

    const auto [darkest, brightest] = std::minmax_element(levels.begin(), levels.end());
    fmt::print("{} x {} pixels: levels {} to {} become {} to {}\n", image.width, image.height,
               *darkest, *brightest, table[*darkest], table[*brightest]);
    set_colour_levels(image, equalised);
    return counted && mapped ? std::optional{std::move(image)} : std::nullopt;
}

}  // namespace histogram
