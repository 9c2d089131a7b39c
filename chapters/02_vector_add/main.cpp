#include <fmt/format.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/sizes.hpp>

#include "demo.hpp"
#include "internal/hidden_inputs.hpp"

int main(int argc, char** argv) try {
    using namespace vector_add;
    std::optional<std::size_t> size_option;
    steps::CommandLine command_line{"Chapter 2: adds two vectors, through the raw C API."};
    command_line.size("--size", size_option, "Elements in each vector (default 1000003)");
    const steps::Options options = command_line.parse(argc, argv);
    const std::size_t size = size_option.value_or(1'000'003);

    const cl::Device device = steps::announce_device(options.device);
    const Machine machine = find_devices();
    steps::require_room(device, std::vector<std::uint64_t>(3, size * sizeof(cl_uint)));
    fmt::print("Platforms: {}, devices: {}, compute units on this one: {}\n",
               machine.platforms.size(), machine.devices.size(), compute_units(device.get()));

    Source source = embedded_source();
    if (!options.kernel_dir.empty()) {
        source = read_source(options.kernel_dir / source.name);
        source.text = steps::safe_from_caches(source.text);  // Chapter 17 explains why.
        fmt::print("Kernel file: {}\n", source.name);
    }
    steps::Verdict verdict;
    if (!size_option) {
        verdict.add("worked example", worked_example(device.get(), source));
    }
    verdict.add(fmt::format("{} random pairs", size),
                check_random(device.get(), source, size, options.seed));
    return verdict.finish();
} catch (...) {
    return steps::report_failure();
}
