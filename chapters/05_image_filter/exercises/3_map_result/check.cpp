#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    const auto map_result = trials.function<Bytes(cl::CommandQueue&, const cl::Program&,
                                                  const cl::Buffer&, std::size_t)>();
    const cl::Program program = trials.build_program(R"(
        __kernel void invert(__global uchar* pixels) {
            pixels[get_global_id(0)] = 255 - pixels[get_global_id(0)];
        })");
    for (const std::size_t count : trials.few_lengths()) {
        const Bytes picture = trials.random.integers<cl_uchar>(count, 0, 254);
        const cl::Buffer buffer = trials.upload(picture);
        const Calls calls = trials.expect(
            label(count), [&] { return map_result(trials.queue, program, buffer, count); },
            tabulate<cl_uchar>(count, [&](auto i) { return 255 - picture[i]; }));
        HostTrials::require(calls.maps > 0,
                            "The values are right, but the buffer was never mapped.");
    }
}
