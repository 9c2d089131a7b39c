#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    const auto argument_types =
        trials.function<void(cl::CommandQueue&, cl::Kernel&, const cl::Buffer&, std::size_t)>();
    cl::Kernel kernel = trials.build_kernel(R"(
        __kernel void stretch(__global float* values, const float factor, const float offset) {
            values[get_global_id(0)] = factor * values[get_global_id(0)] + offset;
        })",
                                            "stretch");
    for (const std::size_t count : trials.few_lengths()) {
        const Floats before = trials.digits<float>(count);
        const cl::Buffer values = trials.upload(before);
        trials.expect(
            label(count),
            [&] {
                argument_types(trials.queue, kernel, values, count);
                return trials.download<float>(values);
            },
            tabulate<float>(count, [&](auto i) { return 2 * before[i] + 0.5F; }));
    }
}
