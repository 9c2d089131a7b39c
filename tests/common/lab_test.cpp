#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/lab.hpp>

#include "support/test.hpp"

using namespace steps::test;

TEST_CASE("a lab counts in elements of any type") {
    const steps::Lab lab{steps::choose_device()};
    CHECK(lab.output<cl_ushort>(7).getInfo<CL_MEM_SIZE>() == 14);
    CHECK(lab.download<cl_ushort>(lab.output<cl_ushort>(7)) == steps::poisoned<cl_ushort>(7));

    const cl::Buffer buffer = lab.upload<cl_long>({4, 5, 6});
    CHECK(lab.download<cl_long>(buffer) == std::vector<cl_long>{4, 5, 6});
    CHECK(lab.download<cl_long>(buffer, 2) == std::vector<cl_long>{4, 5});
    CHECK(lab.download<cl_long>(buffer, 0).empty());
    CHECK_THROWS_AS(lab.output<float>(0), steps::InputError);
    CHECK_THROWS_AS(lab.output<float>(steps::max_elements + 1), steps::InputError);
}

TEST_CASE("a lab and its copies build a program once for each source and options") {
    const steps::Lab lab{steps::choose_device()};
    const steps::KernelFile file{"a.cl", "__kernel void a() {}"};
    const cl::Program first = lab.build({file});
    CHECK(steps::Lab{lab}.build({file}).get() == first.get());
    CHECK(lab.build({file}, "-D X=1").get() != first.get());
    CHECK(lab.build({{"a.cl", "__kernel void b() {}"}}).get() != first.get());
}

TEST_CASE("a lab works on a queue that exists unless it is out of order") {
    const cl::Device device = steps::choose_device();
    const cl::Context context{device};
    const steps::Lab lab{cl::CommandQueue{context, device}};
    CHECK(lab.context.get() == context.get());
    CHECK(lab.device.get() == device.get());

    constexpr cl_command_queue_properties out_of_order = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    SKIP_UNLESS((device.getInfo<CL_DEVICE_QUEUE_PROPERTIES>() & out_of_order) != 0,
                "this device has no out-of-order queues");
    const cl::CommandQueue unordered{context, device, out_of_order};
    CHECK_THROWS_AS(steps::Lab{unordered}, steps::InputError);
}
