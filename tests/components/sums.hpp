// The calls of chapters 9, 10 and 11, checked alike on the default device and the simulated GPU.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numeric>
#include <vector>

#include <steps/histogram.hpp>
#include <steps/random.hpp>
#include <steps/reduction.hpp>
#include <steps/scan.hpp>

#include "support/test.hpp"

namespace steps::test {

/// The sum, the minimum and the maximum of the first `count` of `values`, by the calls that do not
/// wait. Each must leave the rest of its result buffer alone.
inline std::vector<float> reductions(const Lab& lab, const std::vector<float>& values,
                                     std::size_t count) {
    const cl::Buffer buffer = lab.upload(values);
    const std::vector<float> old{77, 77};
    const std::vector<cl::Buffer> results{lab.upload(old), lab.upload(old), lab.upload(old)};
    reduce_sum(lab, buffer, count, results[0]);
    reduce_min(lab, buffer, count, results[1]);
    reduce_max(lab, buffer, count, results[2]);
    std::vector<float> found;
    for (const cl::Buffer& result : results) {
        const std::vector<float> both = lab.download<float>(result);
        found.push_back(both[0]);
        CHECK(both[1] == 77);
    }
    return found;
}

/// Makes every call on `count` new values. One more value follows them, which no call may use.
inline void check_sums(const Lab& lab, Random& random, std::size_t count) {
    INFO(count, " values");
    std::vector<float> floats = random.integers<float>(count, -999, 999);
    const std::vector<float> expected{std::accumulate(floats.begin(), floats.end(), 0.0F),
                                      std::ranges::min(floats), std::ranges::max(floats)};
    floats.push_back(count % 2 == 0 ? 5000 : -5000);
    CHECK(reductions(lab, floats, count) == expected);
    CHECK(reduce_sum(lab, lab.upload(floats), count) == expected[0]);

    std::vector<cl_uint> sums = random.integers<cl_uint>(count + 1, 1, 0xFFFF'FFFF);
    const cl::Buffer values = lab.upload(sums);
    const cl::Buffer apart = lab.upload(sums);
    exclusive_scan(lab, values, apart, count);
    exclusive_scan(lab, values, values, count);
    const std::vector<cl_uint> before = sums;
    std::exclusive_scan(before.begin(), before.end() - 1, sums.begin(), cl_uint{0});
    check_matches(compare(lab.download<cl_uint>(apart), sums));
    check_matches(compare(lab.download<cl_uint>(values), sums));

    const std::vector<cl_uchar> bytes = random.integers<cl_uchar>(count + 1, 0, 255);
    std::vector<cl_uint> bins(256);
    std::for_each_n(bytes.begin(), count, [&](cl_uchar byte) { ++bins[byte]; });
    check_matches(compare(byte_histogram(lab, lab.upload(bytes), count), bins));
    const cl::Buffer counts = lab.upload(std::vector<cl_uint>(257, 77));
    byte_histogram(lab, lab.upload(bytes), count, counts);
    bins.push_back(77);
    check_matches(compare(lab.download<cl_uint>(counts), bins));
}

/// What the headers promise for NaNs and for no values at all.
inline void check_special_values(const Lab& lab) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    constexpr float infinity = std::numeric_limits<float>::infinity();
    std::vector<float> values(41, nan);
    CHECK(reductions(lab, values, 0) == std::vector<float>{0, infinity, -infinity});

    std::vector<float> found = reductions(lab, values, values.size());
    CHECK(std::isnan(found[0]));
    CHECK(found[1] == infinity);
    CHECK(found[2] == -infinity);

    values[5] = 3;
    values[40] = -infinity;
    found = reductions(lab, values, values.size());
    CHECK(std::isnan(found[0]));
    CHECK(found[1] == -infinity);
    CHECK(found[2] == 3);

    const cl::Buffer counts = lab.output<cl_uint>(256);
    byte_histogram(lab, lab.upload<cl_uchar>({1}), 0, counts);
    check_matches(compare(lab.download<cl_uint>(counts), std::vector<cl_uint>(256)));
}

}  // namespace steps::test
