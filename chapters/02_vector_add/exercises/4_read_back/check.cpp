#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    const auto read_back =
        trials.function<Floats(cl_command_queue, cl_kernel, cl_mem, std::size_t)>();
    cl::Kernel kernel = trials.build_kernel(R"(
        __kernel void copy(__global const float* in, __global float* out) {
            out[get_global_id(0)] = in[get_global_id(0)];
        })",
                                            "copy");
    for (const std::size_t count : {std::size_t{36}, std::size_t{1}, trials.large()}) {
        const Floats values = trials.random.integers<float>(count, 1, 99);
        const cl::Buffer in = trials.upload(values);
        const cl::Buffer out = trials.output<float>(count);
        kernel.setArg(0, in);
        kernel.setArg(1, out);
        trials.expect(
            label(count), [&] { return read_back(trials.queue(), kernel(), out(), count); },
            values);
    }
}
