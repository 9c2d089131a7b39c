#include "demo/pictures/frames.hpp"

#include <cmath>
#include <stdexcept>

#include <doctest/doctest.h>

#include "demo/pictures/pictures.hpp"
#include "demo/pictures/shrink.hpp"

namespace {

using Pixels = std::vector<std::uint8_t>;

TEST_CASE("a larger value is painted lighter and values out of range are clamped") {
    const std::vector<float> values{NAN, -3, 0, 0.1F, 0.3F, 0.5F, 0.7F, 0.9F, 1, INFINITY};
    const steps::Image picture = demo::paint_values(values, 5, 2);
    const auto lightness = [&](std::size_t i) {
        return picture.pixels.at(3 * i) + picture.pixels.at(3 * i + 1) +
               picture.pixels.at(3 * i + 2);
    };
    CHECK(lightness(0) == lightness(2));
    CHECK(lightness(1) == lightness(2));
    for (std::size_t i = 2; i < 8; ++i) {
        CHECK(lightness(i) < lightness(i + 1));
    }
    CHECK(lightness(8) == 3 * 255);
    CHECK(lightness(9) == 3 * 255);
    CHECK_THROWS_AS(demo::paint_values(values, 3, 3), std::invalid_argument);
}

TEST_CASE("enlarging repeats each pixel with all its channels") {
    const steps::Image large = demo::enlarge({2, 1, 2, {1, 2, 3, 4}}, 2);
    CHECK(large.width == 4);
    CHECK(large.pixels == Pixels{1, 2, 1, 2, 3, 4, 3, 4, 1, 2, 1, 2, 3, 4, 3, 4});
}

TEST_CASE("shrinking takes means and puts what is transparent on white") {
    const steps::Image half = demo::shrink({4, 1, 2, {0, 255, 102, 255, 1, 0, 1, 255}, {7}}, 2, 2);
    CHECK(half.height == 1);
    CHECK(half.pixels == Pixels{51, 128});
    CHECK(half.colour_profile == Pixels{7});
}

TEST_CASE("shrinking keeps the proportions and leaves a small picture alone") {
    const steps::Image thin = demo::shrink(demo::random_picture(3, 1001, 20, 3), 128, 128);
    CHECK(thin.width == 1);
    CHECK(thin.height == 128);
    const steps::Image photo = demo::random_picture(40, 30, 20, 3);
    CHECK(demo::shrink(photo, 16, 16).height == 12);
    CHECK(demo::shrink(photo, 99, 15).width == 20);
    CHECK(demo::shrink(photo, steps::max_elements, 30).pixels == photo.pixels);
}

TEST_CASE("a strip holds its frames in reading order and is white elsewhere") {
    const std::vector<steps::Image> frames{{1, 2, 1, {1, 2}}, {1, 2, 1, {3, 4}}, {1, 2, 1, {5, 6}}};
    const steps::Image all = demo::strip(frames, 2);
    REQUIRE(all.width == demo::strip_length(2, 1));
    REQUIRE(all.height == demo::strip_length(2, 2));
    Pixels expected(std::size_t{6} * 8, 255);
    expected[0] = 1, expected[6] = 2, expected[5] = 3, expected[11] = 4;
    expected[36] = 5, expected[42] = 6;
    CHECK(all.pixels == expected);
    CHECK(demo::strip(frames, 9).width == demo::strip_length(3, 1));
    CHECK_THROWS_AS(demo::strip({frames[0], {2, 1, 1, {1, 2}}}, 2), std::invalid_argument);
    CHECK_THROWS_AS(demo::strip({}, 2), std::invalid_argument);
}

}  // namespace
