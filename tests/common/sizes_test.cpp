#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/sizes.hpp>

#include "support/test.hpp"

using namespace steps;

TEST_CASE("rounding up keeps the remainder") {
    CHECK(divide_up(1'000'003, 7) == 142'858);
    CHECK(round_up(64, 64) == 64);
    CHECK(round_up(65, 64) == 128);
}

TEST_CASE("an element count past the limit is refused even where the product wraps around") {
    CHECK(element_count(1, max_elements) == max_elements);
    CHECK_THROWS_AS(element_count(65'536, 32'768), InputError);
    CHECK_THROWS_AS(element_count(SIZE_MAX / 2 + 2, 2), InputError);
    CHECK_THROWS_AS(element_count(5, 0), InputError);
}

TEST_CASE("buffers are refused singly and together") {
    const cl::Device device = choose_device();
    const std::uint64_t largest = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    CHECK_NOTHROW(require_room(device, {1024, 1024}));
    CHECK_THROWS_AS(require_room(device, {largest + 1}), InputError);
    CHECK_THROWS_AS(require_room(device, std::vector<std::uint64_t>(1000, largest)), InputError);
}
