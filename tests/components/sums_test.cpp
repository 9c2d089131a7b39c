#include "sums.hpp"

#include <steps/error.hpp>

#include "own_queue.hpp"

using namespace steps::test;

TEST_CASE_FIXTURE(OwnQueue,
                  "sums and scans and histograms are right after any change of size or queue") {
    steps::Lab other = lab;
    other.queue = cl::CommandQueue{lab.context, device};
    for (const std::size_t count : {70'001, 1, 300'000, 17, 16'384, 70'001}) {
        check_sums(lab, random, count);
        check_sums(other, random, count + 1);
    }
}

TEST_CASE_FIXTURE(OwnQueue, "NaNs and a count of zero give what the headers say") {
    check_special_values(lab);
}

TEST_CASE_FIXTURE(OwnQueue,
                  "a reduction or a histogram into a buffer does not wait for the queue") {
    const cl::Buffer values = lab.upload<float>({1, 2, 3});
    const cl::Buffer total = lab.output<float>(1);
    const cl::Buffer counts = lab.output<cl_uint>(256);
    cl::UserEvent gate{lab.context};
    const std::vector<cl::Event> waits{gate};
    lab.queue.enqueueBarrierWithWaitList(&waits);
    // A call that waited would never return.
    steps::reduce_sum(lab, values, 3, total);
    steps::byte_histogram(lab, total, sizeof(float), counts);
    gate.setStatus(CL_COMPLETE);
    CHECK(lab.download<float>(total).front() == 6);
    CHECK(lab.download<cl_uint>(counts).at(0xC0) == 1);  // The bits of 6.0f are 0x40C00000.
}

TEST_CASE_FIXTURE(OwnQueue,
                  "a result buffer that is too small or overlaps or is foreign is refused") {
    using doctest::Contains;
    using steps::InputError;
    const cl::Buffer values = lab.upload(std::vector<float>(256, 1));
    const cl::Buffer small = lab.output<cl_uchar>(3);
    const cl::Buffer foreign{cl::Context{device}, CL_MEM_READ_WRITE, 1024};
    for (const cl::Buffer& result : {values, small, foreign}) {
        CHECK_THROWS_WITH_AS(steps::reduce_sum(lab, values, 9, result), Contains{"`result`"},
                             InputError);
        CHECK_THROWS_WITH_AS(steps::reduce_min(lab, values, 9, result), Contains{"`result`"},
                             InputError);
        CHECK_THROWS_WITH_AS(steps::reduce_max(lab, values, 9, result), Contains{"`result`"},
                             InputError);
        CHECK_THROWS_WITH_AS(steps::byte_histogram(lab, values, 9, result), Contains{"`counts`"},
                             InputError);
    }
    const cl::Buffer result = lab.output<cl_uint>(256);
    CHECK_THROWS_WITH_AS(steps::reduce_max(lab, values, 257, result), Contains{"`values`"},
                         InputError);
    CHECK_THROWS_WITH_AS(steps::byte_histogram(lab, values, 1025, result), Contains{"`bytes`"},
                         InputError);
    check_sums(lab, random, 99);
}
