// Chapter 8's vector add, against copies that move the same number of bytes.
#include <steps/random.hpp>
#include <steps/sizes.hpp>

#include "08_timing/on_cpu.hpp"
#include "08_timing/timing.hpp"
#include "sweep.hpp"
#include "trial.hpp"

namespace bench {
namespace {

void run(Trial& trial) {
    const std::size_t count = trial.size[0];
    const std::uint64_t bytes = count * std::uint64_t{sizeof(float)};

    // An add moves three arrays and a copy two, so the copy's arrays are half as long again.
    // The add's first input is the start of the copy's source.
    const std::size_t copied = count + count / 2;
    const std::uint64_t copied_bytes = copied * std::uint64_t{sizeof(float)};
    steps::require_room(trial.lab.device, {copied_bytes, copied_bytes, bytes, bytes});

    steps::Random random{trial.seed};
    const std::vector<float> a_values = random.floats(copied, 1, 2);
    const std::vector<float> b_values = random.floats(count, 1, 2);
    std::vector<float> expected(count);
    timing::add_on_cpu(b_values, a_values, expected);

    const cl::Buffer a = trial.lab.upload(a_values);
    const cl::Buffer b = trial.lab.upload(b_values);
    const cl::Buffer sum = trial.lab.output<float>(count);
    const cl::Buffer copy = trial.lab.output<float>(copied);
    timing::Kernels kernels{trial.lab};

    const auto check_sum = [&] { return steps::compare(trial.lab.download<float>(sum), expected); };
    const auto check_copy = [&] {
        return steps::compare(trial.lab.download<float>(copy), a_values);
    };
    const auto add = [&] { kernels.add(a, b, sum, count); };
    const auto add4 = [&] { kernels.add4(a, b, sum, count); };
    const auto copy4 = [&] { kernels.copy4(a, copy, copied); };
    trial.add_rung("scalar", false, sum, add, check_sum);
    trial.add_rung("float4", true, sum, add4, check_sum);
    trial.add_copy(a, copy);
    trial.add_opencl("copy-kernel", copy, copy4, check_copy);
    trial.race(3 * static_cast<double>(bytes));
}

}  // namespace

Case vecadd_case() {
    return {.name = "vecadd",
            .form = "N",
            .unit = "GB/s",
            .gpu = {.ladder = {{1U << 28U}}, .sweep = lengths_up_to(24)},
            .cpu = {.ladder = {{1U << 25U}}, .sweep = lengths_up_to(24)},
            .run = run};
}

}  // namespace bench
