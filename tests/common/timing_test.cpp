#include <steps/device.hpp>
#include <steps/timing.hpp>

#include "support/test.hpp"

using namespace steps;

TEST_CASE("the median ignores an outlier") {
    CHECK(median({3, 1000, 1}) == 3);
    CHECK(median({4, 1, 2, 1000}) == 3);
}

TEST_CASE("the warm-up run is left out") {
    double call = 0;
    CHECK(median_ms([&] { return ++call; }, 3) == 3);
    CHECK(call == 4);
}

TEST_CASE("an event's time is its end less its start in milliseconds") {
    const cl::Device device = choose_device();
    const cl::Context context{device};
    const cl::CommandQueue queue{context, device, CL_QUEUE_PROFILING_ENABLE};
    const cl::Buffer buffer{context, CL_MEM_READ_WRITE, 1 << 20};
    cl::Event event;
    queue.enqueueFillBuffer(buffer, cl_uint{1}, 0, 1 << 20, nullptr, &event);

    const double ms = event_ms(event);
    const cl_ulong ns = event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                        event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    CHECK(ms * 1e6 == doctest::Approx{static_cast<double>(ns)});
}
