#include <algorithm>
#include <cmath>
#include <limits>

#include <steps/random.hpp>
#include <steps/verify.hpp>

#include "support/test.hpp"

using namespace steps;
using namespace steps::test;

TEST_CASE("a mismatch is counted and placed") {
    const Check check = compare<int>({1, 2, 3, 4, 0, 0}, {1, 2, 3, 4, 5, 6}, 3);
    CHECK_FALSE(check.passed);
    CHECK(check.detail ==
          "2 of 6 values are wrong; the first is at row 1, column 1: got 0, expected 5");
    CHECK_FALSE(compare<int>({1}, {1, 2}).passed);
}

TEST_CASE("a read of n bytes for n floats is reported as an unread tail") {
    const std::vector<float> expected = Random{1}.floats(100, 0, 1);
    std::vector<float> got = poisoned<float>(100);
    std::copy_n(expected.begin(), 100 / sizeof(float), got.begin());
    const Check check = compare(got, expected);
    CHECK(contains(check.detail, "index 25"));
    CHECK(contains(check.detail, "all values from there on"));
}

TEST_CASE("NaN and infinity pass no tolerance") {
    for (const float value : {std::nanf(""), std::numeric_limits<float>::infinity()}) {
        CHECK_FALSE(compare({value}, {1.0}, {.relative = 1e30, .absolute = 1e30}).passed);
    }
}

TEST_CASE("fused and unfused sums both pass a tolerance that grows with their length") {
    const std::vector<float> values = Random{1}.floats(1000, 0, 1);
    float fused = 0;
    float unfused = 0;
    double exact = 0;
    for (const float value : values) {
        const volatile float product = value * value;  // volatile keeps the compiler from fusing.
        unfused += product;
        fused = std::fma(value, value, fused);
        exact += static_cast<double>(value) * value;
    }
    const Tolerance tolerance{.relative = rounding_error(values.size())};
    CHECK_FALSE(compare({fused, unfused}, {exact, exact}, Tolerance{}).passed);
    check_matches(compare({fused, unfused}, {exact, exact}, tolerance));
    CHECK_FALSE(compare({fused * 1.001F}, {exact}, tolerance).passed);
}

TEST_CASE("a verdict passes only if there were checks and all passed") {
    Verdict verdict;
    CHECK(verdict.finish() == 1);
    verdict.add("first", {true, ""});
    CHECK(verdict.finish() == 0);
    verdict.add("second", {false, ""});
    verdict.add("third", {true, ""});
    CHECK(verdict.finish() == 1);
}
