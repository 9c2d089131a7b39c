#include <algorithm>

#include <fmt/format.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/progress.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>
#include <steps/system.hpp>
#include <steps/verify.hpp>

#include "equalise.hpp"
#include "histogram.hpp"

namespace {

using namespace histogram;
using Bytes = std::vector<cl_uchar>;
using Bins = std::vector<cl_uint>;

steps::Check worked_example(const Lab& lab) {
    const Bytes bytes{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5};
    const Bins bins = Counter{lab, rungs().front()}.count(lab.upload(bytes));
    fmt::print("\nbytes  3 1 4 1 5 9 2 6 5 3 5\nbin    0 1 2 3 4 5 6 7 8 9\ncount ");
    for (std::size_t bin = 0; bin < 10; ++bin) {
        fmt::print(" {}", bins[bin]);
    }
    fmt::print("\n\n");
    return steps::compare(bins, count_on_cpu(bytes));
}

/// An input, on the device, and its true counts.
struct Data {
    std::string_view name;
    cl::Buffer buffer;
    Bins expected;
};

Data prepare(const Lab& lab, std::string_view name, const Bytes& bytes) {
    return {name, lab.upload(bytes), count_on_cpu(bytes)};
}

/// Times `counter`, and checks its last run, which must not hold the counts of the earlier ones.
std::pair<double, steps::Check> time_and_check(const Lab& lab, Counter& counter, const Data& data) {
    const steps::Progress progress{"Counting"};
    const cl::Buffer bins = lab.output(bins_bytes);
    const double ms = reduction::time_commands([&] { return counter.enqueue(data.buffer, bins); },
                                               data.buffer.getInfo<CL_MEM_SIZE>());
    return {ms, steps::compare(lab.download<cl_uint>(bins, bin_count), data.expected)};
}

void climb_ladder(const Lab& lab, const steps::Options& options, std::size_t size,
                  steps::Verdict& verdict) {
    const std::vector<Data> inputs = steps::with_progress("Making the bytes", [&] {
        steps::Random random{options.seed};
        return std::vector{prepare(lab, "random", random.integers<cl_uchar>(size, 0, 255)),
                           prepare(lab, "equal", Bytes(size, 255))};
    });

    std::string table =
        fmt::format("{:<8}{:>12}{:>9}{:>12}{:>9}\n", "", "random, ms", "GB/s", "equal, ms", "GB/s");
    for (const Rung& rung : rungs()) {
        Counter counter{lab, rung};
        table += fmt::format("{:<8}", rung.name);
        for (const Data& data : inputs) {
            const auto [ms, check] = time_and_check(lab, counter, data);
            verdict.add(fmt::format("{}, bins of {} {} bytes", rung.name, size, data.name), check);
            table += fmt::format("{:>12.3f}{:>9.1f}", ms, static_cast<double>(size) / ms / 1e6);
        }
        table += "\n";
    }
    fmt::print("\n{}\n", table);
}

/// Equalises `image` in place, and returns true if both steps on the device were right.
bool equalise(Lab& lab, steps::Image& image, steps::Verdict& verdict) {
    std::optional<steps::Progress> progress{"Equalising"};
    Bytes levels = colour_levels(image);
    steps::require_room(lab.device, {levels.size(), levels.size()});

    // [begin equalise]
    const cl::Buffer buffer = lab.upload(levels);
    const Bins bins = Counter{lab, best_rung(lab.device)}.count(buffer);
    const Bytes table = equalising_table(bins);
    const Bytes equalised = look_up(lab, buffer, table);
    set_colour_levels(image, equalised);
    // [end equalise]

    const Bins expected_bins = count_on_cpu(levels);
    const auto [darkest, brightest] = std::ranges::minmax(levels);
    std::ranges::transform(levels, levels.begin(), [&](cl_uchar level) { return table[level]; });
    progress.reset();

    fmt::print("{} x {} pixels: levels {} to {} become {} to {}\n", image.width, image.height,
               darkest, brightest, table[darkest], table[brightest]);
    const steps::Check counted = steps::compare(bins, expected_bins);
    const steps::Check mapped = steps::compare(equalised, levels);
    verdict.add("the picture's bins", counted);
    verdict.add("equalised levels", mapped);
    return counted.passed && mapped.passed;
}

}  // namespace

int main(int argc, char** argv) try {
    std::optional<std::size_t> size_option;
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

    const cl::Device device = steps::announce_device(options.device);
    const auto require_room = [&](std::size_t size) { steps::require_room(device, {size, size}); };
    Lab lab{device, options.kernel_dir};

    steps::Verdict verdict;
    if (input.empty()) {
        const std::size_t size = size_option.value_or(1'000'003);
        require_room(size);
        if (!size_option) {
            verdict.add("worked example", worked_example(lab));
        }
        climb_ladder(lab, options, size, verdict);
    } else {
        steps::Image image = steps::load_image(input, require_room);
        const bool is_right = equalise(lab, image, verdict);
        if (is_right && !output.empty()) {
            steps::save_image(output, image);
            fmt::print("Wrote {}\n", steps::to_text(output));
        }
    }
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
