#include <algorithm>
#include <array>
#include <map>

#include <steps/image.hpp>
#include <steps/random.hpp>

#include "19_radix_sort/tuned/sorts.hpp"
#include "patterns.hpp"
#include "sort_checks.hpp"

using namespace steps::test;
using namespace radix_sort;

Chapter steps::test::chapter_under_test() {
    return {.name = "19_radix_sort",
            .small_run = {"--size", "67"},
            .size_options = {"--size"},
            .huge_run = {"--size", "2000000000"}};
}

namespace {

using steps::KeyType;
using tuned::Rung;

/// The keys that a rung handles as one piece, on a CPU.
std::size_t tile_of(const Rung& rung) {
    const std::map<std::string_view, std::size_t> tiles{{"direct", 256},    {"staged", 256},
                                                        {"wide", 256 * 31}, {"solo", 32768},
                                                        {"onesweep", 1024}, {"buckets", 8192}};
    return tiles.at(rung.name);
}

void check_rung(const steps::Lab& lab, const Rung& rung, const Keys& keys, bool with_values,
                KeyType type = KeyType::uint32) {
    INFO(rung.name);
    check_sort(lab, keys, type, with_values, [&](const cl::Buffer& on, const cl::Buffer& values) {
        rung.sort(lab,
                  {on, values, with_values ? 1U : 0U, static_cast<cl_uint>(keys.size()), type});
    });
}

/// The sorts behind steps::radix_sort.
std::vector<Rung> installed_rungs(const cl::Device& device) {
    std::vector<Rung> rungs = tuned::rungs(device);
    std::erase_if(
        rungs, [](const Rung& rung) { return rung.name != "onesweep" && rung.name != "buckets"; });
    return rungs;
}

}  // namespace

TEST_CASE("every rung sorts keys with values at awkward sizes") {
    const steps::Lab lab{steps::choose_device()};
    for (const Rung& rung : tuned::rungs(lab.device)) {
        std::set<std::size_t> sizes = awkward_sizes(256, tile_of(rung));
        sizes.erase(1'000'003);  // The default run has a large size.
        for (const std::size_t size : sizes) {
            check_rung(lab, rung, any_keys(size), true);
        }
    }
}

TEST_CASE("every rung sorts keys alone and leaves the values as they are") {
    const steps::Lab lab{steps::choose_device()};
    for (const Rung& rung : tuned::rungs(lab.device)) {
        check_rung(lab, rung, any_keys(2 * tile_of(rung) + 77), false);
    }
}

TEST_CASE("every rung is stable on few different keys and on keys that look like padding") {
    const steps::Lab lab{steps::choose_device()};
    for (const Rung& rung : tuned::rungs(lab.device)) {
        for (const cl_uint bits_that_vary : {0x0000'0000U, 0x8000'0001U, 0x0011'1100U}) {
            CAPTURE(bits_that_vary);
            Keys keys = any_keys(2 * tile_of(rung) + 301);
            for (cl_uint& key : keys) {
                key |= ~bits_that_vary;
            }
            check_rung(lab, rung, keys, true);
        }
    }
}

TEST_CASE("the installed sorts take skewed keys of each type") {
    const steps::Lab lab{steps::choose_device()};
    const std::pair<KeyType, bool> variants[] = {
        {KeyType::uint32, false}, {KeyType::float32, false}, {KeyType::int32, true}};
    for (const Rung& rung : installed_rungs(lab.device)) {
        for (const std::size_t size : {tile_of(rung) - 3, 5 * tile_of(rung) + 3}) {
            for (const auto& [name, keys] : skewed_keys(size)) {
                const std::string pattern = name;
                CAPTURE(pattern);
                for (const auto& [type, with_values] : variants) {
                    check_rung(lab, rung, keys, with_values, type);
                }
            }
        }
    }
}

TEST_CASE("buckets sorts keys alone at every small size and in a bucket too large for a network") {
    const steps::Lab lab{steps::choose_device()};
    SKIP_UNLESS(tuned::suits_buckets(lab.device), "this needs a CPU");
    const Rung rung{"buckets", tuned::sort_buckets};
    for (std::size_t size = 1; size < 70; ++size) {
        check_rung(lab, rung, any_keys(size), false);
    }
    Keys keys = any_keys(150'001);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        keys[i] >>= i % 8 == 0 ? 0 : 10;
    }
    check_rung(lab, rung, keys, false);
}

TEST_CASE("onesweep ends and is right even if no group ever posts a note") {
    const KernelCopy kernels;
    kernels.replace("19_radix_sort/tuned/onesweep.cl", "post(&board[my_note],", "(void)(");
    const steps::Lab lab = lab_with(kernels);
    const std::size_t size = steps::is_gpu(lab.device) ? 30'011 : 3'001;
    check_rung(lab, {"onesweep", tuned::sort_onesweep}, any_keys(size), true, KeyType::float32);
}

TEST_CASE("a look-back that miscounts fails") {
    check_fails(
        run_edited("tuned/onesweep.cl", "sum + (notes[k] - PREFIX)", "sum", {"--size", "10007"}),
        "WRONG onesweep");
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
