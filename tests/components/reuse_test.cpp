// What the components take from the driver when they are called many times.
#include <dlfcn.h>

#include <algorithm>
#include <functional>
#include <map>

#include <steps/error.hpp>
#include <steps/fast_filter.hpp>
#include <steps/fast_matmul.hpp>
#include <steps/histogram.hpp>
#include <steps/radix_sort.hpp>
#include <steps/reduction.hpp>
#include <steps/scan.hpp>
#include <steps/transpose.hpp>

#include "own_queue.hpp"
#include "support/test.hpp"

using namespace steps::test;

namespace {

std::size_t bytes_made = 0;
std::size_t programs_made = 0;
std::size_t kernels_made = 0;
std::size_t events_made = 0;

/// The bytes of all the buffers that `work` makes.
std::size_t bytes_made_by(const std::function<void()>& work) {
    bytes_made = 0;
    work();
    return bytes_made;
}

void sort(const steps::Lab& lab, const cl::Buffer& keys, std::size_t count) {
    steps::radix_sort(lab, keys, count, steps::KeyType::uint32);
}

}  // namespace

// The linker takes these functions, so they see each call before the loader does.
cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, std::size_t size, void* host_ptr,
                      cl_int* errcode_ret) {
    bytes_made += size;
    const auto real = reinterpret_cast<decltype(&clCreateBuffer)>(dlsym(RTLD_NEXT, __func__));
    return real(context, flags, size, host_ptr, errcode_ret);
}

cl_kernel clCreateKernel(cl_program program, const char* kernel_name, cl_int* errcode_ret) {
    ++kernels_made;
    const auto real = reinterpret_cast<decltype(&clCreateKernel)>(dlsym(RTLD_NEXT, __func__));
    return real(program, kernel_name, errcode_ret);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const std::size_t* global_work_offset,
                              const std::size_t* global_work_size,
                              const std::size_t* local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event* event_wait_list, cl_event* event) {
    events_made += event == nullptr ? 0 : 1;
    const auto real =
        reinterpret_cast<decltype(&clEnqueueNDRangeKernel)>(dlsym(RTLD_NEXT, __func__));
    return real(command_queue, kernel, work_dim, global_work_offset, global_work_size,
                local_work_size, num_events_in_wait_list, event_wait_list, event);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** strings,
                                     const std::size_t* lengths, cl_int* errcode_ret) {
    ++programs_made;
    const auto real =
        reinterpret_cast<decltype(&clCreateProgramWithSource)>(dlsym(RTLD_NEXT, __func__));
    return real(context, count, strings, lengths, errcode_ret);
}

TEST_CASE_FIXTURE(OwnQueue, "filters of many widths take no memory and make each kernel once") {
    const cl::Buffer in = lab.output<cl_uchar>(200 * 9);
    const cl::Buffer out = lab.output<cl_uchar>(200 * 9);
    kernels_made = 0;
    bytes_made = 0;
    for (cl_int width = 1; width <= 200; ++width) {
        steps::box_filter(lab, in, out, width, 9);
        steps::weighted_filter(lab, in, out, width, 9, {1, 2}, width);
    }
    lab.queue.finish();
    CHECK(kernels_made == 2);
    CHECK(bytes_made == 0);
}

TEST_CASE_FIXTURE(OwnQueue, "a lab builds one program for all weighted filters") {
    const cl::Buffer in = lab.upload<cl_uchar>({10});
    const cl::Buffer out = lab.output<cl_uchar>(1);
    programs_made = 0;
    std::vector<std::size_t> built;
    for (const cl_int weight : {2, 2, 4, 6, 2, 8}) {
        steps::weighted_filter(lab, in, out, 1, 1, {weight * weight}, weight);
        CHECK(lab.download<cl_uchar>(out).front() == 10 * weight);
        built.push_back(programs_made);
    }
    CHECK(built == std::vector<std::size_t>{1, 1, 1, 1, 1, 1});
}

TEST_CASE_FIXTURE(OwnQueue, "only the first transpose builds programs whatever the later shapes") {
    const cl::Buffer in = lab.output<float>(5000);
    const cl::Buffer out = lab.output<float>(5000);
    steps::transpose(lab, in, out, 1, 1);
    programs_made = 0;
    const std::size_t bytes = bytes_made_by([&] {
        for (std::size_t rows = 1; rows <= 5000; rows += rows / 2 + 1) {
            steps::transpose(lab, in, out, rows, 5000 / rows);
        }
    });
    lab.queue.finish();
    CHECK(programs_made == 0);
    CHECK(bytes == 0);
}

TEST_CASE_FIXTURE(OwnQueue, "a call that is repeated makes no buffer or kernel or event") {
    lab = steps::Lab{device};  // Its queue records event times.
    constexpr std::size_t count = 50'000;
    const cl::Buffer in = lab.upload(random.integers<float>(count, 0, 9));
    const cl::Buffer out = lab.output<float>(count);
    const std::map<std::string, std::function<void()>> calls{
        {"sum", [&] { steps::reduce_sum(lab, in, count); }},
        {"maximum", [&] { steps::reduce_max(lab, in, count, out); }},
        {"histogram", [&] { steps::byte_histogram(lab, in, count); }},
        {"scan", [&] { steps::exclusive_scan(lab, in, out, count); }},
        {"scan in place", [&] { steps::exclusive_scan(lab, out, out, count); }},
        {"transpose", [&] { steps::transpose(lab, in, out, 201, 99); }},
        {"box", [&] { steps::box_filter(lab, in, out, 201, 99); }},
        {"weights",
         [&] {
             steps::weighted_filter(lab, in, out, 201, 199, {1, 2}, 3);
         }},
        {"product", [&] { steps::matmul(lab, in, in, out, 33, 67, 19); }},
        {"sort", [&] { sort(lab, out, count); }},
        {"sort on a copy", [&, copy = lab] { sort(copy, out, count); }},
        {"sort of pairs", [&] { steps::radix_sort(lab, in, out, count, steps::KeyType::int32); }}};
    for (const auto& named : calls) {
        INFO(named.first);
        named.second();
        kernels_made = events_made = 0;
        CHECK(bytes_made_by(named.second) == 0);
        CHECK(kernels_made == 0);
        CHECK(events_made == 0);
    }
    lab.queue.finish();
}

TEST_CASE_FIXTURE(OwnQueue, "sorts of many sizes that nobody waits for share a little memory") {
    std::vector<std::vector<cl_uint>> keys;
    std::vector<cl::Buffer> buffers;
    for (std::size_t count = 100; count <= 20'000; count += 100) {
        keys.push_back(random.integers<cl_uint>(count, 0, 0xFFFF'FFFF));
        buffers.push_back(lab.upload(keys.back()));
    }
    const std::size_t bytes = bytes_made_by([&] {
        for (std::size_t i = 0; i < keys.size(); ++i) {
            sort(lab, buffers[i], keys[i].size());
        }
    });
    CHECK(bytes < 10 * steps::size_in_bytes(keys.back()));
    for (std::size_t i = 0; i < keys.size(); ++i) {
        std::ranges::sort(keys[i]);
        check_matches(steps::compare(lab.download<cl_uint>(buffers[i]), keys[i]));
    }
}

TEST_CASE_FIXTURE(OwnQueue, "copies of a lab share scratch memory only if they share the queue") {
    const cl::Buffer keys = lab.output<cl_uint>(10'000);
    const std::size_t bytes = bytes_made_by([&] { sort(lab, keys, 10'000); });
    steps::Lab copy = lab;
    CHECK(bytes_made_by([&] { sort(copy, keys, 10'000); }) == 0);
    lab.queue.finish();

    copy.queue = cl::CommandQueue{lab.context, device};
    CHECK(bytes_made_by([&] { sort(copy, keys, 10'000); }) == bytes);
    copy.queue.finish();

    constexpr cl_command_queue_properties out_of_order = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    if ((device.getInfo<CL_DEVICE_QUEUE_PROPERTIES>() & out_of_order) != 0) {
        copy.queue = cl::CommandQueue{lab.context, device, out_of_order};
        CHECK_THROWS_AS(sort(copy, keys, 10'000), steps::InputError);
    }
}

TEST_CASE_FIXTURE(OwnQueue, "a lab keeps no buffer that came from the user's allocator") {
    const cl::Buffer keys = lab.output<cl_uint>(10'000);
    std::size_t asked = 0;
    lab.set_allocator([&](std::size_t bytes, std::string_view /*name*/) {
        asked += bytes;
        return cl::Buffer{lab.context, CL_MEM_READ_WRITE, bytes};
    });
    sort(lab, keys, 10'000);
    const std::size_t asked_by_one = asked;
    sort(lab, keys, 10'000);
    CHECK(asked_by_one > 0);
    CHECK(asked == 2 * asked_by_one);
    lab.queue.finish();
}
