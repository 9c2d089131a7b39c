#include <algorithm>
#include <numeric>

#include <steps/image.hpp>
#include <steps/random.hpp>

#include "19_radix_sort/radix_sort.hpp"
#include "patterns.hpp"

using namespace steps::test;
using namespace radix_sort;

Chapter steps::test::chapter_under_test() {
    return {.name = "19_radix_sort",
            .small_run = {"--size", "67"},
            .size_options = {"--size"},
            .huge_run = {"--size", "2000000000"}};
}

namespace {

using Numbers = std::vector<cl_uint>;

/// Sorts into other buffers and then in place. Each value is the index that its key had.
void check_sort(const steps::Lab& lab, const Rung& rung, const Numbers& keys, Moves moves) {
    INFO(rung.name, " at size ", keys.size());
    Numbers indices(keys.size());
    std::iota(indices.begin(), indices.end(), 0);
    Numbers order = indices;
    std::sort(order.begin(), order.end(), [&](auto a, auto b) {
        return std::pair{keys[a], a} < std::pair{keys[b], b};
    });
    Numbers sorted = keys;
    std::sort(sorted.begin(), sorted.end());

    const Arrays input{lab.upload(keys), lab.upload(indices)};
    const Arrays other{lab.output<cl_uint>(keys.size()), lab.upload(indices)};
    Sorter sorter{lab, rung, keys.size(), moves};
    for (const Arrays& output : {other, input}) {
        check_matches(steps::compare(lab.download<cl_uint>(input.keys), keys));
        sorter.enqueue(input, output, steps::KeyType::uint32);
        check_matches(steps::compare(lab.download<cl_uint>(output.keys), sorted));
        check_matches(steps::compare(lab.download<cl_uint>(output.values),
                                     moves == Moves::keys ? indices : order));
    }
}

Numbers any_keys(std::size_t size) {
    return steps::Random{19}.integers<cl_uint>(size, 0, 0xFFFF'FFFF);
}

}  // namespace

TEST_CASE("every rung sorts keys with values at awkward sizes") {
    const steps::Lab lab{steps::choose_device()};
    for (const Rung& rung : rungs()) {
        std::set<std::size_t> sizes = awkward_sizes(rung.group, rung.group * rung.per_item);
        sizes.erase(1'000'003);  // The default run has a large size.
        for (const std::size_t size : sizes) {
            check_sort(lab, rung, any_keys(size), Moves::keys_and_values);
        }
    }
}

TEST_CASE("every rung sorts keys alone and leaves the values as they are") {
    const steps::Lab lab{steps::choose_device()};
    for (const Rung& rung : rungs()) {
        check_sort(lab, rung, any_keys(2 * rung.group * rung.per_item + 77), Moves::keys);
    }
}

TEST_CASE("every rung is stable on few different keys and on keys that look like padding") {
    const steps::Lab lab{steps::choose_device()};
    for (const Rung& rung : rungs()) {
        for (const cl_uint bits_that_vary : {0x0000'0000U, 0x8000'0001U, 0x0011'1100U}) {
            CAPTURE(bits_that_vary);
            Numbers keys = any_keys(rung.group * rung.per_item + 301);
            for (cl_uint& key : keys) {
                key |= ~bits_that_vary;
            }
            check_sort(lab, rung, keys, Moves::keys_and_values);
        }
    }
}

TEST_CASE("the worked example shows each pass and the default run writes no file") {
    const ScratchDir folder;
    check_passes(run_program("19_radix_sort", {}, {.directory = folder.path()}),
                 "pass 1        31 a  11 d  21 g  12 b  32 e  12 f  23 c  13 h\n"
                 "pass 2        11 d  12 b  12 f  13 h  21 g  23 c  31 a  32 e\n");
    CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("the picture starts from the seed's shuffle and always ends in the same wheel") {
    const ScratchDir folder;
    const auto first_and_last_wheel = [&](const char* seed) {
        check_passes(run_program("19_radix_sort", {"--size", "1", "--seed", seed, "--output",
                                                   folder.text("passes.png")}));
        const steps::Image picture = steps::load_image(folder.path() / "passes.png");
        std::array<std::vector<std::uint8_t>, 2> wheels;
        for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
            const std::size_t col = i / picture.channels % picture.width;
            if (col < picture.height || col >= picture.width - picture.height) {
                wheels.at(col < picture.height ? 0 : 1).push_back(picture.pixels[i]);
            }
        }
        return wheels;
    };
    const auto one = first_and_last_wheel("1");
    const auto two = first_and_last_wheel("2");
    CHECK(one[0] != two[0]);
    CHECK(one[1] == two[1]);
}

TEST_CASE("a picture that cannot be written is refused before any work") {
    const ScratchDir folder;
    const Run run = run_program("19_radix_sort", {"--output", folder.text("missing/passes.png")});
    check_refuses(run, 2, "passes.png");
    CHECK(run.out.empty());
}

TEST_CASE("a scatter that is not stable fails and leaves no picture") {
    const ScratchDir folder;
    check_fails(
        run_edited("direct.cl", "earlier = 0; earlier < id;", "earlier = id + 1; earlier < GROUP;",
                   {"--size", "512", "--output", folder.text("passes.png")}),
        "WRONG direct");
    CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("wild counts fail without a crash") {
    check_fails(
        run_edited("01_count_digits.cl", "= bins[digit];", "= 0x1234567;", {"--size", "67"}),
        "WRONG staged");
}

TEST_CASE("floats that are flipped like integers fail") {
    const Run run = run_edited("04_flip_keys.cl", "? ~key", "? key ^ SIGN", {"--size", "67"});
    check_fails(run, "WRONG float keys");
    CHECK(contains(run.out, "ok    signed keys"));
}
