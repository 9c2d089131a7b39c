// The components on buffers that are parts of others, or that share memory, or that are foreign.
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
using steps::InputError;

namespace {

/// In bytes. A sub-buffer may start at any multiple of this, on any device.
constexpr std::size_t page = 4096;

cl::Buffer pages_of(cl::Buffer whole, std::size_t first, std::size_t count) {
    const cl_buffer_region region{first * page, count * page};
    return whole.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
}

using Call = std::function<void(const cl::Buffer& in, const cl::Buffer& out)>;

/// Each call that takes two buffers, for every place that they can have in it. It uses two pages.
std::map<std::string, Call> calls_on_two_buffers(const steps::Lab& lab) {
    constexpr std::size_t words = 2 * page / sizeof(cl_uint);
    const cl::Buffer ones = lab.upload(std::vector<float>(words, 1));
    return {
        {"scan", [&](auto& in, auto& out) { steps::exclusive_scan(lab, in, out, words); }},
        {"transpose", [&](auto& in, auto& out) { steps::transpose(lab, in, out, 17, 120); }},
        {"box", [&](auto& in, auto& out) { steps::box_filter(lab, in, out, 17, 480); }},
        {"weights",
         [&](auto& in, auto& out) {
             steps::weighted_filter(lab, in, out, 17, 480, {1, 2}, 3);
         }},
        {"a", [&, ones](auto& in, auto& out) { steps::matmul(lab, in, ones, out, 45, 45, 45); }},
        {"b", [&, ones](auto& in, auto& out) { steps::matmul(lab, ones, in, out, 45, 45, 45); }},
        {"sort", [&](auto& in, auto& out) {
             steps::radix_sort(lab, in, out, words, steps::KeyType::float32);
         }}};
}

}  // namespace

TEST_CASE_FIXTURE(OwnQueue, "buffers that overlap are refused") {
    const cl::Buffer whole = lab.output<cl_uchar>(4 * page);
    alignas(page) static cl_uchar host[3 * page];
    const auto lent = [&](std::size_t first, std::size_t count) {
        return cl::Buffer{lab.context, CL_MEM_USE_HOST_PTR, count * page, host + first * page};
    };
    const cl::Buffer all_lent = lent(0, 3);
    const std::pair<cl::Buffer, cl::Buffer> pairs[] = {
        {pages_of(whole, 0, 2), pages_of(whole, 1, 2)},
        {pages_of(whole, 2, 2), pages_of(whole, 2, 2)},
        {whole, pages_of(whole, 1, 2)},
        {lent(0, 2), lent(1, 2)},
        {lent(0, 2), pages_of(all_lent, 1, 2)}};
    for (const auto& named : calls_on_two_buffers(lab)) {
        INFO(named.first);
        for (const auto& pair : pairs) {
            const doctest::Contains overlap{"must not overlap"};
            CHECK_THROWS_WITH_AS(named.second(pair.first, pair.second), overlap, InputError);
            CHECK_THROWS_WITH_AS(named.second(pair.second, pair.first), overlap, InputError);
        }
    }
    lab.queue.finish();
}

TEST_CASE_FIXTURE(OwnQueue, "the two factors of a product may overlap") {
    const cl::Buffer whole = lab.upload(std::vector<float>(page, 3));
    const cl::Buffer c = lab.output<float>(1);
    steps::matmul(lab, pages_of(whole, 0, 2), pages_of(whole, 1, 2), c, 1, 1, 2000);
    CHECK(lab.download<float>(c).front() == 18'000);
}

TEST_CASE_FIXTURE(OwnQueue, "a buffer of another context is refused") {
    const cl::Buffer own = lab.output<cl_uchar>(2 * page);
    const cl::Buffer foreign{cl::Context{device}, CL_MEM_READ_WRITE, 2 * page};
    const doctest::Contains context{"belongs to another context"};
    for (const auto& named : calls_on_two_buffers(lab)) {
        INFO(named.first);
        CHECK_THROWS_WITH_AS(named.second(own, foreign), context, InputError);
        CHECK_THROWS_WITH_AS(named.second(foreign, own), context, InputError);
    }
    CHECK_THROWS_WITH_AS(steps::reduce_sum(lab, foreign, 1), context, InputError);
    CHECK_THROWS_WITH_AS(steps::byte_histogram(lab, foreign, 1), context, InputError);
    CHECK_THROWS_WITH_AS(steps::radix_sort(lab, foreign, 1, steps::KeyType::int32), context,
                         InputError);
}

TEST_CASE_FIXTURE(OwnQueue, "sub-buffers that only touch give the results of whole buffers") {
    constexpr std::ptrdiff_t words = page / sizeof(float);
    for (const auto& named : calls_on_two_buffers(lab)) {
        INFO(named.first);
        const std::vector<float> before = random.integers<float>(6 * words, 0, 99);
        const cl::Buffer whole = lab.upload(before);
        named.second(pages_of(whole, 1, 2), pages_of(whole, 3, 2));

        const auto at = [&](std::ptrdiff_t first) { return before.begin() + first * words; };
        const cl::Buffer in = lab.upload(std::vector(at(1), at(3)));
        const cl::Buffer out = lab.upload(std::vector(at(3), at(5)));
        named.second(in, out);
        std::vector<cl_uint> expected = lab.download<cl_uint>(lab.upload(before));
        std::ranges::copy(lab.download<cl_uint>(in), expected.begin() + words);
        std::ranges::copy(lab.download<cl_uint>(out), expected.begin() + 3 * words);
        check_matches(steps::compare(lab.download<cl_uint>(whole), expected));
    }
}

TEST_CASE_FIXTURE(OwnQueue, "lent memory must start at a round address but may have any size") {
    alignas(page) static cl_uchar host[2 * page];
    cl::Buffer whole{lab.context, CL_MEM_USE_HOST_PTR, 2 * page, host};
    const cl_buffer_region region{page, 5};
    const cl::Buffer part = whole.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
    CHECK(steps::byte_histogram(lab, part, 5).front() == 5);

    const cl::Buffer shifted{lab.context, CL_MEM_USE_HOST_PTR, std::size_t{5}, host + 4};
    CHECK_THROWS_AS(steps::byte_histogram(lab, shifted, 5), InputError);
}

TEST_CASE_FIXTURE(OwnQueue, "sub-buffers of lent memory work after their parent is released") {
    alignas(page) static cl_uchar host[3 * page];
    std::ranges::fill(host, cl_uchar{9});
    const cl::Buffer in = pages_of({lab.context, CL_MEM_USE_HOST_PTR, 2 * page, host}, 1, 1);
    const cl::Buffer out{lab.context, CL_MEM_USE_HOST_PTR, page, host + 2 * page};
    steps::poison(lab.queue, out);
    steps::box_filter(lab, in, out, 17, 3);
    CHECK(lab.download<cl_uchar>(out, 17 * 3) == std::vector<cl_uchar>(17 * 3, 9));
}
