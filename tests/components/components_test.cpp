// The calls that other projects get, on buffers that are larger than the data in them.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <numeric>

#include <steps/error.hpp>
#include <steps/fast_filter.hpp>
#include <steps/fast_matmul.hpp>
#include <steps/histogram.hpp>
#include <steps/radix_sort.hpp>
#include <steps/reduction.hpp>
#include <steps/scan.hpp>
#include <steps/transpose.hpp>

#include "05_image_filter/image_filter.hpp"
#include "own_queue.hpp"
#include "support/test.hpp"

using namespace steps::test;

namespace {

/// `values`, then poison that no call may use or change.
template <class T>
std::vector<T> with_tail(std::vector<T> values) {
    values.resize(values.size() + 77, steps::poison_value<T>());
    return values;
}

/// Sorts `keys` alone, and then with their indices for values.
template <class Key>
void check_sort(const steps::Lab& lab, const std::vector<Key>& keys, steps::KeyType type) {
    std::vector<cl_uint> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    const cl::Buffer values = lab.upload(with_tail(order));
    std::sort(order.begin(), order.end(), [&](auto a, auto b) {
        return std::pair{keys[a], a} < std::pair{keys[b], b};
    });
    std::vector<Key> sorted = keys;
    std::sort(sorted.begin(), sorted.end());

    const cl::Buffer alone = lab.upload(with_tail(keys));
    const cl::Buffer paired = lab.upload(with_tail(keys));
    steps::radix_sort(lab, alone, keys.size(), type);
    steps::radix_sort(lab, paired, values, keys.size(), type);
    check_matches(steps::compare(lab.download<Key>(alone), with_tail(sorted)));
    check_matches(steps::compare(lab.download<Key>(paired), with_tail(sorted)));
    check_matches(steps::compare(lab.download<cl_uint>(values), with_tail(order)));
}

}  // namespace

TEST_CASE_FIXTURE(OwnQueue, "a sum and a scan and a histogram take the first count elements") {
    for (const std::size_t count : {0, 1, 4097, 300'007}) {
        CAPTURE(count);
        const std::vector<cl_uchar> bytes = random.integers<cl_uchar>(count, 0, 15);
        const std::vector<float> floats(bytes.begin(), bytes.end());
        CHECK(steps::reduce_sum(lab, lab.upload(with_tail(floats)), count) ==
              std::accumulate(floats.begin(), floats.end(), 0.0F));

        std::vector<cl_uint> sums(bytes.begin(), bytes.end());
        const cl::Buffer in_place = lab.upload(with_tail(sums));
        steps::exclusive_scan(lab, in_place, in_place, count);
        std::exclusive_scan(bytes.begin(), bytes.end(), sums.begin(), cl_uint{0});
        check_matches(steps::compare(lab.download<cl_uint>(in_place), with_tail(sums)));

        std::vector<cl_uint> bins(256);
        for (const cl_uchar byte : bytes) {
            ++bins[byte];
        }
        check_matches(
            steps::compare(steps::byte_histogram(lab, lab.upload(with_tail(bytes)), count), bins));
    }
}

TEST_CASE_FIXTURE(OwnQueue, "the filters take pictures with no gap between their rows") {
    const image_filter::Filter filters[] = {{"box", {1, 1, 1, 1, 1, 1, 1, 1, 1}, 9},
                                            {"lopsided", {1, -2, 3, 4, 5, -6, 7, 8, -9}, 7},
                                            {"largest", {0, 0, 0, 0, 128, 0, 0, 0, 0}, 255}};
    for (const image_filter::Filter& filter : filters) {
        for (const std::size_t width : {1, 16, 37, 48}) {
            INFO(filter.name, " at width ", width);
            steps::Image picture{width, 11, 1, random.integers<cl_uchar>(width * 11, 0, 255)};
            picture.pixels.back() = 255;
            const cl::Buffer input = lab.upload(with_tail(picture.pixels));
            const cl::Buffer output = lab.output<cl_uchar>(picture.pixels.size() + 77);
            if (filter.name == "box") {
                steps::box_filter(lab, input, output, width, 11);
            } else {
                steps::weighted_filter(lab, input, output, width, 11, filter.weights,
                                       filter.divisor);
            }
            check_matches(
                steps::compare(lab.download<cl_uchar>(output),
                               with_tail(image_filter::filter_on_cpu(picture, filter).pixels)));
        }
    }
}

TEST_CASE_FIXTURE(OwnQueue, "a weighted filter rounds exactly with every divisor") {
    const steps::Image picture{256, 64, 1, random.integers<cl_uchar>(256 * 64, 0, 255)};
    const cl::Buffer input = lab.upload(picture.pixels);
    const cl::Buffer output = lab.output<cl_uchar>(picture.pixels.size());
    for (cl_int divisor = 1; divisor <= 255; ++divisor) {
        CAPTURE(divisor);
        // The sums spread over the whole range of a short, or over both sides of zero.
        const image_filter::Filter filter{
            "any", {0, 0, 0, 1, divisor % 4 == 0 ? -27 : 27, 100}, divisor};
        steps::weighted_filter(lab, input, output, 256, 64, filter.weights, divisor);
        check_matches(steps::compare(lab.download<cl_uchar>(output),
                                     image_filter::filter_on_cpu(picture, filter).pixels));
    }
}

TEST_CASE_FIXTURE(OwnQueue, "a product is exact at any size and an empty sum is zero") {
    const std::array<std::size_t, 3> sizes[] = {{1, 1, 1}, {33, 67, 19}, {5, 3, 0}, {0, 3, 2}};
    for (const auto& [m, n, k] : sizes) {
        const std::vector<float> a = random.integers<float>(m * k, -9, 9);
        const std::vector<float> b = random.integers<float>(k * n, -9, 9);
        std::vector<float> expected(m * n);
        for (std::size_t i = 0; i < m * n * k; ++i) {
            expected[i / k] += a[i / k / n * k + i % k] * b[i % k * n + i / k % n];
        }
        const cl::Buffer c = lab.output<float>(m * n + 77);
        steps::matmul(lab, lab.upload(with_tail(a)), lab.upload(with_tail(b)), c, m, n, k);
        check_matches(steps::compare(lab.download<float>(c), with_tail(expected)));
    }
}

TEST_CASE_FIXTURE(OwnQueue, "a transpose keeps every bit and an empty one writes nothing") {
    const std::array<std::size_t, 2> shapes[] = {{1, 1},    {67, 131}, {3, 1001},
                                                 {1001, 7}, {0, 5},    {5, 0}};
    for (const auto& [rows, cols] : shapes) {
        const auto values = random.integers<cl_uint>(rows * cols, 0, 0xFFFF'FFFF);  // NaNs too.
        std::vector<cl_uint> expected(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            expected[i] = values[i % rows * cols + i / rows];
        }
        const cl::Buffer output = lab.output<cl_uint>(values.size() + 77);
        steps::transpose(lab, lab.upload(with_tail(values)), output, rows, cols);
        check_matches(steps::compare(lab.download<cl_uint>(output), with_tail(expected)));
    }
}

TEST_CASE_FIXTURE(OwnQueue, "a sort is stable for each type of key") {
    using steps::KeyType;
    for (const std::size_t count : {0, 1, 4097, 100'003}) {
        CAPTURE(count);
        check_sort(lab, random.integers<cl_uint>(count, 0, 0xFFFF'FFFF), KeyType::uint32);
        check_sort(lab, random.integers<cl_int>(count, CL_INT_MIN, CL_INT_MAX), KeyType::int32);
        check_sort(lab, random.integers<cl_int>(count, -9, 9), KeyType::int32);
        check_sort(lab, random.integers<float>(count, -9999, 9999), KeyType::float32);
    }
}

TEST_CASE_FIXTURE(OwnQueue, "a sort puts zeros and infinities and NaNs in the stated order") {
    using Limits = std::numeric_limits<float>;
    std::vector<cl_uint> sorted;
    for (const float size : {0.0F, Limits::denorm_min(), 1.0F, Limits::max(), Limits::infinity(),
                             Limits::quiet_NaN()}) {
        sorted.push_back(std::bit_cast<cl_uint>(size));
        sorted.insert(sorted.begin(), sorted.back() | 0x8000'0000U);
    }
    const cl::Buffer keys = lab.upload(std::vector(sorted.rbegin(), sorted.rend()));
    steps::radix_sort(lab, keys, sorted.size(), steps::KeyType::float32);
    check_matches(steps::compare(lab.download<cl_uint>(keys), sorted));
}

TEST_CASE_FIXTURE(OwnQueue,
                  "buffers that are too small or the same and weights past the limit are refused") {
    const cl::Buffer a = lab.output<float>(16);
    const cl::Buffer b = lab.output<float>(16);
    const cl::Buffer small = lab.output<float>(15);
    using steps::InputError;
    CHECK_THROWS_WITH_AS(steps::reduce_sum(lab, small, 16),
                         "the buffer `values` holds 15 elements, and 16 are needed", InputError);
    CHECK_THROWS_AS(steps::exclusive_scan(lab, a, small, 16), InputError);
    CHECK_THROWS_AS(steps::byte_histogram(lab, a, 65), InputError);
    CHECK_THROWS_AS(steps::transpose(lab, a, small, 2, 8), InputError);
    CHECK_THROWS_AS(steps::transpose(lab, small, a, 2, 8), InputError);
    CHECK_THROWS_AS(steps::transpose(lab, a, a, 4, 4), InputError);
    CHECK_THROWS_AS(steps::transpose(lab, a, b, SIZE_MAX / 2 + 1, 2), InputError);
    CHECK_THROWS_AS(steps::box_filter(lab, a, small, 8, 8), InputError);
    CHECK_THROWS_AS(steps::box_filter(lab, a, a, 8, 8), InputError);
    CHECK_THROWS_AS(steps::weighted_filter(lab, a, b, 8, 8, {64, -65}, 1), InputError);
    CHECK_THROWS_AS(steps::weighted_filter(lab, a, b, 8, 8, {1}, 0), InputError);
    CHECK_THROWS_AS(steps::matmul(lab, a, small, b, 4, 4, 4), InputError);
    CHECK_THROWS_AS(steps::matmul(lab, a, b, b, 4, 4, 4), InputError);
    CHECK_THROWS_AS(steps::radix_sort(lab, small, 16, steps::KeyType::float32), InputError);
    CHECK_THROWS_AS(steps::radix_sort(lab, a, small, 16, steps::KeyType::float32), InputError);
    CHECK_THROWS_AS(steps::radix_sort(lab, a, a, 16, steps::KeyType::float32), InputError);
}
