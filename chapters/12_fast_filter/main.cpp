#include <fmt/format.h>
#include <fmt/ranges.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/progress.hpp>

#include "climb.hpp"
#include "job.hpp"

namespace {

using namespace fast_filter;
using namespace image_filter;

/// One way to filter a picture.
struct Entry {
    std::string name;
    std::function<Filtered(const Image&)> run;
};

/// The ladder, after chapter 5's own kernel where rung 1 does not stand for it.
std::vector<Entry> make_entries(const cl::Device& device, const cl::Context& context,
                                cl::CommandQueue& queue, const Job& job) {
    const steps::Progress progress{"Building the kernels"};
    std::vector<Entry> entries;
    if (job.variant == Variant::image || job.filter.name != "box") {
        const auto run = [&](const Image& picture) {
            return filter_on_device(device, picture, job.filter, job.variant,
                                    job.options.kernel_dir);
        };
        entries.push_back({job.variant == Variant::image ? "chapter 5, image" : "chapter 5", run});
    }
    for (const Rung& rung : ladder(device, job.filter)) {
        FastFilter filter{context, device, rung, job.filter, job.options.kernel_dir};
        entries.push_back({rung.name, [&, filter](const Image& picture) mutable {
                               return run_timed(context, queue, filter, picture);
                           }});
    }
    return entries;
}

steps::Check worked_example(const Entry& entry, const Job& job) {
    Image row{18, 1, 1, std::vector<cl_uchar>(18)};
    row.pixels[0] = row.pixels[15] = row.pixels[17] = 90;
    const Image result = steps::with_progress("Filtering", [&] { return entry.run(row).picture; });

    const auto print = [](std::string_view label, const std::vector<cl_uchar>& pixels) {
        const auto second_strip = pixels.begin() + 16;
        fmt::print("{:<9}{:4}  |{:4}\n", label, fmt::join(pixels.begin(), second_strip, ""),
                   fmt::join(second_strip, pixels.end(), ""));
    };
    fmt::print("\nOne row of 18 pixels is a whole strip and part of another:\n");
    print("picture", row.pixels);
    print(job.filter.name, result.pixels);
    fmt::print("\n");
    return compare_pictures(result, filter_on_cpu(row, job.filter));
}

/// What every entry made of one picture.
struct Climb {
    std::vector<double> ms;  ///< For each entry.
    steps::Check check{true, "every kernel matches the CPU exactly"};
    Image result;
};

Climb climb(const std::vector<Entry>& entries, const Job& job, const Image& picture) {
    const steps::Progress progress{"Filtering"};
    const Image expected = filter_on_cpu(picture, job.filter);
    Climb outcome;
    for (const Entry& entry : entries) {
        Filtered filtered = entry.run(picture);
        const steps::Check check = compare_pictures(filtered.picture, expected);
        if (outcome.check.passed && !check.passed) {
            outcome.check = {false, fmt::format("in {}, {}", entry.name, check.detail)};
        }
        outcome.ms.push_back(filtered.kernel_ms);
        outcome.result = std::move(filtered.picture);
    }
    return outcome;
}

void print_speeds(const std::vector<Entry>& entries, const std::vector<double>& times,
                  const Image& picture, double copy) {
    const std::size_t bytes = 2 * picture.width * picture.height * picture.colour_channels();
    const auto print = [&](std::string_view name, double ms) {
        if (ms == 0) {
            fmt::print("  {:<18}too quick for the device's clock\n", name);
            return;
        }
        fmt::print("  {:<18}{:>10.3f}{:>10.1f}{:>11.1f}%\n", name, ms,
                   static_cast<double>(bytes) / ms / 1e6, 100 * copy / ms);
    };
    fmt::print("\n  {:<18}{:>10}{:>10}{:>12}\n", "kernel", "ms", "GB/s", "of a copy");
    for (std::size_t i = 0; i < entries.size(); ++i) {
        print(entries[i].name, times[i]);
    }
    print("(copy)", copy);
    fmt::print("\n");
}

}  // namespace

int main(int argc, char** argv) try {
    const Job job = read_job("Chapter 12: chapter 5's filters, as fast as memory.", argc, argv);
    const cl::Device device = steps::announce_device(job.options.device);
    if (job.input.empty()) {
        require_planes(device, job.width, job.height);  // Before the random pixels are made.
    }
    const Image picture = load_picture(job, device);
    require_planes(device, picture.width, picture.height);

    const cl::Context context{device};
    cl::CommandQueue queue{context, device, CL_QUEUE_PROFILING_ENABLE};
    const std::vector<Entry> entries = make_entries(device, context, queue, job);

    steps::Verdict verdict;
    if (job.show_example) {
        verdict.add("worked example", worked_example(entries.back(), job));
        const Image awkward = random_picture(1009, 601, job.options.seed);
        verdict.add(describe(job, awkward), climb(entries, job, awkward).check);
    }
    const Climb outcome = climb(entries, job, picture);
    verdict.add(describe(job, picture), outcome.check);
    if (outcome.check.passed) {
        print_speeds(entries, outcome.ms, picture, copy_ms(context, queue, picture));
    }
    save_result(job, outcome.result, outcome.check.passed);
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
