// The arithmetic roof: N floats each go through K multiply-adds, in chapter 8's kernel.
#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>

#include "08_timing/on_cpu.hpp"
#include "08_timing/timing.hpp"
#include "trial.hpp"

namespace bench {
namespace {

constexpr std::size_t most_repeats = 1'000'000;  // Keeps the sums exact in a float.

void run(Trial& trial) {
    const std::size_t count = steps::round_up(trial.size[0], timing::block);
    const std::size_t repeats = trial.size[1];
    if (repeats > most_repeats) {
        throw steps::InputError{fmt::format("in peak's NxK, the limit of K is {}", most_repeats)};
    }
    const std::uint64_t bytes = count * std::uint64_t{sizeof(float)};
    steps::require_room(trial.lab.device, {bytes, bytes});

    const auto start = steps::Random{trial.seed}.integers<float>(count, 0, 65'535);
    const std::vector<float> expected = timing::multiply_add_on_cpu(start, repeats);
    const cl::Buffer in = trial.lab.upload(start);
    const cl::Buffer out = trial.lab.output<float>(count);
    timing::Kernels kernels{trial.lab};

    trial.add_opencl(
        "steps", out, [&] { kernels.multiply_add(in, out, count, repeats); },
        [&] { return steps::compare(trial.lab.download<float>(out), expected); });
    trial.race(2 * static_cast<double>(trial.size[0]) * static_cast<double>(repeats));
}

}  // namespace

Case peak_case() {
    return {.name = "peak",
            .form = "NxK",
            .unit = "GFLOP/s",
            .gpu = {.ladder = {{1U << 26U, 4096}}},
            .cpu = {.ladder = {{1U << 20U, 1024}}},
            .run = run};
}

}  // namespace bench
