#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    const auto chain_kernels = trials.function<Ints(
        const cl::Context&, cl::CommandQueue&, const cl::Program&, const Ints&, const Ints&)>();
    const cl::Program program = trials.build_program(R"(
        __kernel void add(__global const int* a, __global const int* b, __global int* sum) {
            sum[get_global_id(0)] = a[get_global_id(0)] + b[get_global_id(0)];
        }
        __kernel void square(__global const int* in, __global int* out) {
            out[get_global_id(0)] = in[get_global_id(0)] * in[get_global_id(0)];
        })");
    for (const std::size_t count : trials.few_lengths()) {
        const Ints a = trials.digits<cl_int>(count);
        const Ints b = trials.digits<cl_int>(count);
        const Calls calls = trials.expect(
            label(count),
            [&] { return chain_kernels(trials.context, trials.queue, program, a, b); },
            tabulate<cl_int>(count, [&](auto i) { return (a[i] + b[i]) * (a[i] + b[i]); }));
        HostTrials::require(calls.launches >= 2, "The values are right, but only one kernel ran.");
        HostTrials::require(
            calls.reads == 1,
            "Too many copies: keep the sum on the device, and read only the result.");
    }
}
