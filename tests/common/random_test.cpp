#include <set>

#include <steps/random.hpp>

#include "support/test.hpp"

TEST_CASE("a seed gives the values that the C++ standard fixes for it") {
    CHECK(steps::Random{5489}.integers<std::uint32_t>(10'000, 0, 0xFFFFFFFF).back() == 4123659995);
    CHECK(steps::Random{1}.floats(9, 0, 1) != steps::Random{2}.floats(9, 0, 1));
}

TEST_CASE("random values cover their range and stay in it") {
    steps::Random random{1};
    const std::vector<int> integers = random.integers<int>(1000, -2, 2);
    CHECK(std::set(integers.begin(), integers.end()) == std::set{-2, -1, 0, 1, 2});

    const std::vector<float> floats = random.floats(1000, -3, 5);
    const std::set sorted(floats.begin(), floats.end());
    CHECK(*sorted.begin() == doctest::Approx{-2.95}.epsilon(0.0125));
    CHECK(*sorted.rbegin() == doctest::Approx{4.95}.epsilon(0.008));
}
