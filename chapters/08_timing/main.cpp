#include <fmt/format.h>
#include <fmt/ranges.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/progress.hpp>

#include "experiments.hpp"

namespace {

using namespace timing;

steps::Check worked_example(Lab& lab) {
    const std::vector<float> a{1, 2, 3, 4, 5, 6};
    const std::vector<float> b{10, 20, 30, 40, 50, 60};
    const cl::Buffer buffer = lab.output(a.size());
    lab.kernels.add4(lab.queue, lab.upload(a), lab.upload(b), buffer, a.size());
    const std::vector<float> sum = lab.download(buffer, a.size());
    fmt::print("\nOne float4 and two left over: {} + {} = {}\n", fmt::join(a, " "),
               fmt::join(b, " "), fmt::join(sum, " "));
    return steps::compare(sum, {11, 22, 33, 44, 55, 66});
}

}  // namespace

int main(int argc, char** argv) try {
    std::optional<std::size_t> size;
    steps::CommandLine command_line{
        "Chapter 8: times kernels and transfers, and finds the limits."};
    command_line.size("--size", size, "Floats in an array (default 6000011, or 60000011 on a GPU)");
    const steps::Options options = command_line.parse(argc, argv);

    const cl::Device device = steps::announce_device(options.device);
    const std::size_t count = size.value_or(steps::is_gpu(device) ? 60'000'011 : 6'000'011);
    const std::uint64_t bytes = steps::round_up(count, block) * std::uint64_t{sizeof(float)};
    steps::require_room(device, {bytes, bytes, bytes});

    Lab lab{device, options.kernel_dir};
    steps::Random random{options.seed};
    const Data data = steps::with_progress("Making data", [&] { return Data{random, count}; });

    steps::Verdict verdict;
    if (!size) {
        verdict.add("worked example", worked_example(lab));
    }
    verdict.add("clocks", compare_clocks(lab, data));
    verdict.add("roofs", find_roofs(lab, data, random));
    verdict.add("transfers", compare_transfers(lab, data));
    verdict.add("repeated blur", keep_data_on_device(lab, data));
    verdict.add("overlap", overlap_transfers(lab, data));
    verdict.add("host against device", race_the_host(lab, data));
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
