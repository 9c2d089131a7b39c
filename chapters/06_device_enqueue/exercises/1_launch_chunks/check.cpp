#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    const auto launch_chunks = trials.function<void(cl::CommandQueue&, const cl::Program&,
                                                    const cl::Buffer&, std::size_t, std::size_t)>();
    const cl::Program program = trials.build_program(R"(
        __kernel void increment(__global int* values, const uint first) {
            values[first + get_global_id(0)] += 1;
        })");
    const auto trial = [&](std::size_t size, std::size_t chunks) {
        const Ints before = trials.digits<cl_int>(size);
        const cl::Buffer values = trials.upload(before);
        const Calls calls = trials.expect(
            fmt::format("{} in {} chunks", label(size), chunks),
            [&] {
                launch_chunks(trials.queue, program, values, size, chunks);
                return trials.download<cl_int>(values);
            },
            tabulate<cl_int>(size, [&](auto i) { return before[i] + 1; }));
        HostTrials::require(
            calls.launches == std::min(size, chunks),
            fmt::format("{} in {} chunks should take {} launches, not {}.", label(size), chunks,
                        std::min(size, chunks), calls.launches));
    };
    trial(37, 7);
    trial(5, 8);
    trial(20, 4);
    trial(6, 1);
    trial(trials.large(), 3);
}
