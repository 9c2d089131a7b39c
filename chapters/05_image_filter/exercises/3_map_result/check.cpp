#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto map_result = trials.function<Bytes(cl::CommandQueue&, const cl::Kernel&,
                                                  const cl::Buffer&, std::size_t)>();
    cl::Kernel kernel = trials.build(R"(
        __kernel void invert(__global uchar* pixels) {
            pixels[get_global_id(0)] = 255 - pixels[get_global_id(0)];
        })",
                                     "invert");
    for (const std::size_t count : {37, 1, 203}) {
        const Bytes picture = trials.random.integers<cl_uchar>(count, 0, 254);
        const cl::Buffer buffer = trials.upload(picture);
        kernel.setArg(0, buffer);
        const Calls calls = trials.expect(
            label(count), [&] { return map_result(trials.queue, kernel, buffer, count); },
            tabulate<cl_uchar>(count, [&](auto i) { return 255 - picture[i]; }));
        Trials::require(calls.maps > 0, "The values are right, but the buffer was never mapped.");
    }
}
