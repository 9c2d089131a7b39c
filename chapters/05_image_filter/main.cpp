#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/progress.hpp>
#include <steps/timing.hpp>

#include "job.hpp"

namespace {

using namespace image_filter;

Filtered run_on_device(const cl::Device& device, const Job& job, const Image& picture) {
    const steps::Progress progress{"Filtering on the device"};
    return filter_on_device(device, picture, job.filter, job.variant, job.options.kernel_dir);
}

Image run_on_cpu(const Job& job, const Image& picture) {
    const steps::Progress progress{"Filtering on the CPU"};
    return filter_on_cpu(picture, job.filter);
}

steps::Check worked_example(const cl::Device& device, const Job& job) {
    Image picture{5, 4, 1, std::vector<cl_uchar>(20)};
    picture.pixels[0] = 90;   // A bright pixel in a corner,
    picture.pixels[13] = 45;  // and a dimmer one with all its neighbours.
    const Image on_cpu = run_on_cpu(job, picture);
    const Image on_device = run_on_device(device, job, picture).picture;

    fmt::print("\n  {0:<23}{1:<23}{2}\n", "Picture", fmt::format("{}, CPU", job.filter.name),
               fmt::format("{}, device", job.filter.name));
    for (std::size_t y = 0; y < picture.height; ++y) {
        for (const Image* shown : std::array<const Image*, 3>{&picture, &on_cpu, &on_device}) {
            for (std::size_t x = 0; x < picture.width; ++x) {
                fmt::print("{:4}", shown->pixels[y * picture.width + x]);
            }
            fmt::print("{}", shown == &on_device ? "\n" : "   ");
        }
    }
    fmt::print("\n");
    return compare_pictures(on_device, on_cpu);
}

steps::Check check_awkward_size(const cl::Device& device, const Job& job) {
    const Image picture = random_picture(1009, 601, job.options.seed);
    return compare_pictures(run_on_device(device, job, picture).picture, run_on_cpu(job, picture));
}

}  // namespace

int main(int argc, char** argv) try {
    const Job job =
        read_job("Chapter 5: blurs or sharpens a picture, or finds its edges.", argc, argv);
    const cl::Device device = steps::announce_device(job.options.device);
    const Image picture = load_picture(job, device);

    steps::Verdict verdict;
    if (job.show_example) {
        verdict.add("worked example", worked_example(device, job));
        verdict.add("random 1009 x 601 grey", check_awkward_size(device, job));
    }

    // [begin timing]
    Filtered result;
    Image expected;
    const double trip_ms = steps::wall_ms([&] { result = run_on_device(device, job, picture); });
    const double cpu_ms = steps::wall_ms([&] { expected = run_on_cpu(job, picture); });
    const steps::Check check = compare_pictures(result.picture, expected);  // Outside both clocks.
    // [end timing]

    verdict.add(describe(job, picture), check);
    fmt::print("{:12.2f} ms  device: the kernel alone, by its event\n", result.kernel_ms);
    fmt::print("{:12.2f} ms  device: with set-up and copies, by the wall clock\n", trip_ms);
    fmt::print("{:12.2f} ms  CPU: plain loops on one core, by the wall clock\n", cpu_ms);
    save_result(job, result.picture, check.passed);
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
