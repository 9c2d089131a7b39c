#include <algorithm>
#include <functional>

#include <fmt/format.h>
#include <steps/cli.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/progress.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>
#include <steps/verify.hpp>

#include "vector_add.hpp"

namespace {

using namespace vector_add;

steps::Check worked_example(cl_device_id device, const Source& source) {
    const Vector a(2048, 2);
    const Vector b(2048, 3);
    const Vector sum = add(device, source, a, b);
    fmt::print("\n");
    for (const std::size_t i : {0, 1, 2047}) {
        fmt::print("sum[{:>4}] = {} + {} = {}\n", i, a[i], b[i], sum[i]);
    }
    return steps::compare(sum, Vector(2048, 5));
}

// [begin verify]
steps::Check check_random(cl_device_id device, const Source& source, std::size_t size,
                          std::uint32_t seed) {
    const steps::Progress progress{"Adding"};
    steps::Random random{seed};
    const Vector a = random.integers<cl_uint>(size, 0, 1'000'000'000);
    const Vector b = random.integers<cl_uint>(size, 0, 1'000'000'000);

    Vector expected(size);
    std::transform(a.begin(), a.end(), b.begin(), expected.begin(), std::plus{});
    return steps::compare(add(device, source, a, b), expected);
}
// [end verify]

}  // namespace

int main(int argc, char** argv) try {
    std::optional<std::size_t> size_option;
    steps::CommandLine command_line{"Chapter 2: adds two vectors, through the raw C API."};
    command_line.size("--size", size_option, "Elements in each vector (default 1000003)");
    const steps::Options options = command_line.parse(argc, argv);
    const std::size_t size = size_option.value_or(1'000'003);

    const Machine machine = find_devices();
    const cl::Device device = steps::announce_device(options.device);
    steps::require_room(device, std::vector<std::uint64_t>(3, size * sizeof(cl_uint)));
    fmt::print("Platforms: {}, devices: {}, compute units on this one: {}\n",
               machine.platforms.size(), machine.devices.size(), compute_units(device.get()));

    const Source source = options.kernel_dir.empty()
                              ? embedded_source()
                              : read_source(options.kernel_dir / "02_vector_add/vector_add.cl");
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
