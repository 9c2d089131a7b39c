#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    const auto create_buffers =
        trials.function<Ints(cl_context, cl_command_queue, cl_kernel, const Ints&)>();
    const cl::Kernel kernel = trials.build_kernel(R"(
        __kernel void square(__global const int* in, __global int* out, const uint count) {
            const size_t i = get_global_id(0);
            if (i < count) {
                out[i] = in[i] * in[i];
            }
        })",
                                                  "square");
    for (const std::size_t count : trials.few_lengths()) {
        const Ints values = trials.random.integers<cl_int>(count, 1, 30);
        trials.expect(
            label(count),
            [&] { return create_buffers(trials.context(), trials.queue(), kernel(), values); },
            tabulate<cl_int>(count, [&](auto i) { return values[i] * values[i]; }));
    }
}
