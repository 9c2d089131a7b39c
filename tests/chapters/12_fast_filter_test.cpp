#include <functional>

#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/fast_filter.hpp>

#include "05_image_filter/image_filter.hpp"
#include "12_fast_filter/fast_filter.hpp"
#include "12_fast_filter/tuned/gapless.hpp"
#include "demo/pictures/pictures.hpp"
#include "support/contract.hpp"

using namespace steps::test;
using namespace fast_filter;
using namespace image_filter;
using demo::compare_pictures;
using demo::random_picture;

Chapter steps::test::chapter_under_test() {
    return {.name = "12_fast_filter",
            .small_run = {"--width", "19", "--height", "9"},
            .size_options = {"--width", "--height"},
            .huge_run = {"--width", "40000", "--height", "40000"}};
}

namespace {

/// Checks that every rung and every tuned kernel of `filter` turns each of `pictures` into what
/// `reference` gives.
void check_ladder(const Filter& filter, const std::vector<Image>& pictures,
                  const std::function<Image(const Image&)>& reference) {
    const steps::Lab lab{steps::choose_device()};
    for (const Image& picture : pictures) {
        const Image expected = reference(picture);
        const auto check_all = [&](const std::vector<Rung>& rungs, auto make) {
            const Plane input = make(lab, picture.width, picture.height, "input");
            write_plane(lab, input, picture.pixels);
            for (const Rung& rung : rungs) {
                INFO(filter.name, " by ", rung.name, " at ", picture.width, " x ", picture.height);
                const Plane output = make(lab, picture.width, picture.height, "output");
                rung.run(lab, input, output);
                check_matches(
                    steps::compare(read_plane(lab, output), expected.pixels, picture.width));
            }
        };
        check_all(ladder(lab.device, filter), make_plane);
        check_all(tuned::kernels_for(lab.device, filter), tuned::make_gapless_plane);
    }
}

/// A row can end at each place in a strip or a run, and a picture at each row of a work-item.
std::vector<Image> every_small_size() {
    std::vector<Image> pictures;
    for (std::uint32_t width = 1; width <= 132; ++width) {
        for (const std::uint32_t height : {1U, 2 + width % 17}) {
            pictures.push_back(random_picture(width, height, width));
        }
    }
    return pictures;
}

Run run_broken(std::string_view file, std::string_view from, std::string_view to) {
    const KernelCopy kernels;
    kernels.replace(file, from, to);
    std::vector<std::string> options{"--width", "37",           "--height",
                                     "21",      "--kernel-dir", kernels.text()};
    if (file.find("/tuned/") != std::string_view::npos) {
        options.emplace_back("--tuned");
    }
    return run_program("12_fast_filter", options);
}

}  // namespace

TEST_CASE("every rung of every filter matches plain loops at every small size") {
    for (const Filter& filter : filters) {
        check_ladder(filter, every_small_size(),
                     [&](const Image& picture) { return filter_on_cpu(picture, filter); });
    }
}

TEST_CASE("every rung matches the kernel of chapter 5 across several work-groups") {
    const auto chapter_5 = [](const Image& grey) {
        return box(steps::Lab{steps::choose_device()}, grey).picture;
    };
    check_ladder(filters[0], {random_picture(4099, 37, 12), random_picture(1, 5003, 12)},
                 chapter_5);
}

TEST_CASE("every sum from 0 to 9 times 255 is divided exactly in every place of a strip") {
    // The 3 x 3 tile of rows 3s to 3s + 2 adds up to s, wherever along them it is taken.
    constexpr std::size_t width = 36;
    constexpr std::size_t sums = 9 * 255 + 1;
    Image picture{width, 3 * sums, 1};
    for (std::size_t y = 0; y < picture.height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            picture.pixels.push_back(static_cast<cl_uchar>((y / 3 + y % 3 * 3 + x % 3) / 9));
        }
    }
    const auto box_on_cpu = [](const Image& grey) { return filter_on_cpu(grey, filters[0]); };
    const Image expected = box_on_cpu(picture);
    for (std::size_t sum = 0; sum < sums; ++sum) {
        REQUIRE(expected.pixels[(3 * sum + 1) * width + 17] == (sum + 4) / 9);
    }
    check_ladder(filters[0], {picture}, box_on_cpu);
}

TEST_CASE("the tuned kernels divide exactly by every divisor") {
    // The sums spread over the whole range of a short, or over both sides of zero.
    const steps::Lab lab{steps::choose_device()};
    const Image picture = random_picture(251, 33, 12);
    const Plane input = tuned::make_gapless_plane(lab, picture.width, picture.height, "input");
    write_plane(lab, input, picture.pixels);
    for (cl_int divisor = 1; divisor <= 255; ++divisor) {
        const cl_int sign = divisor % 16 == 5 ? -1 : 1;
        const Filter filter{"any", {0, 0, 1, divisor % 4 == 0 ? -27 : 27, 100 * sign}, divisor};
        const Image expected = filter_on_cpu(picture, filter);
        for (const Rung& rung : tuned::kernels_for(lab.device, filter)) {
            INFO(rung.name, " with the divisor ", divisor);
            const Plane output = tuned::make_gapless_plane(lab, 251, 33, "output");
            rung.run(lab, input, output);
            check_matches(steps::compare(read_plane(lab, output), expected.pixels, picture.width));
        }
    }
}

TEST_CASE("the installed calls are right on both sides of each choice of kernel") {
    const steps::Lab lab{steps::choose_device()};
    const Filter lopsided{"lopsided", {1, -2, 3, 4, 5, -6, 7, 8, -9}, 7};
    const std::vector<std::pair<std::size_t, std::size_t>> sizes{
        {65, 600}, {66, 601}, {1281, 3}, {1281, 67}, {1024, 65}, {70'001, 2}, {70'001, 5}};
    for (const auto& size : sizes) {
        const std::size_t width = size.first;
        const std::size_t height = size.second;
        INFO(width, " x ", height);
        const Image picture = random_picture(width, height, 12);
        const cl::Buffer input = lab.upload(picture.pixels);
        const cl::Buffer output = lab.output<cl_uchar>(picture.pixels.size());
        steps::box_filter(lab, input, output, width, height);
        check_matches(steps::compare(lab.download<cl_uchar>(output),
                                     filter_on_cpu(picture, filters[0]).pixels, width));
        steps::weighted_filter(lab, input, output, width, height, lopsided.weights,
                               lopsided.divisor);
        check_matches(steps::compare(lab.download<cl_uchar>(output),
                                     filter_on_cpu(picture, lopsided).pixels, width));
    }
}

TEST_CASE("the extreme sums of black and white pixels fit in every filter") {
    Image picture = random_picture(301, 101, 12);
    for (cl_uchar& pixel : picture.pixels) {
        pixel = pixel < 128 ? 0 : 255;
    }
    for (const Filter& filter : filters) {
        check_ladder(filter, {picture},
                     [&](const Image& grey) { return filter_on_cpu(grey, filter); });
    }
}

TEST_CASE("a plane cannot be filtered onto itself or onto one of another size") {
    const steps::Lab lab{steps::choose_device()};
    const Rung rung = ladder(lab.device, filters[0]).front();
    const Plane plane = make_plane(lab, 5, 4, "one");
    CHECK_THROWS_AS(rung.run(lab, plane, plane), steps::InputError);
    CHECK_THROWS_AS(rung.run(lab, plane, make_plane(lab, 5, 3, "other")), steps::InputError);
}

TEST_CASE("a colour picture with alpha comes out as it does from chapter 5") {
    const ScratchDir folder;
    Image picture = random_picture(4 * 21, 13, 12);
    picture.width = 21;
    picture.channels = 4;
    steps::save_image(folder.path() / "in.png", picture);
    for (const auto& [filter, variant] : {std::pair{0, "buffer"}, std::pair{2, "image"}}) {
        check_passes(
            run_program("12_fast_filter",
                        {"--input", folder.text("in.png"), "--output", folder.text("out.png"),
                         "--filter", std::string{filters[filter].name}, "--variant", variant}));
        check_matches(compare_pictures(steps::load_image(folder.path() / "out.png"),
                                       filter_on_cpu(picture, filters[filter])));
    }
}

TEST_CASE("Oclgrind finds no fault in the weighted kernel") {
    NEEDS_OCLGRIND();
    check_clean(run_under_oclgrind("12_fast_filter",
                                   {"--width", "32", "--height", "5", "--filter", "edges"}));
}

TEST_CASE("Oclgrind finds no fault in the tuned kernels") {
    NEEDS_OCLGRIND();
    check_clean(
        run_under_oclgrind("12_fast_filter", {"--tuned", "--width", "67", "--height", "6"}));
}

TEST_CASE("a kernel that takes padding for the last pixel's neighbour fails") {
    check_fails(run_broken("12_fast_filter/05_packed.cl", "width - x < 16", "false"), "column 36");
}

TEST_CASE("a division that is nearly right fails") {
    check_fails(run_broken("12_fast_filter/05_packed.cl", "136u", "112u"), "WRONG packed");
}

TEST_CASE("a picture that passes the limit only once it is padded is refused") {
    check_refuses(run_program("12_fast_filter", {"--width", "1", "--height", "100000000"}), 2,
                  "limit");
}

TEST_CASE("bands whose last run stops short fail") {
    check_fails(run_broken("12_fast_filter/06_bands.cl", "clamp(start, 1, width - 33)", "1"),
                "WRONG bands");
}

TEST_CASE("a tuned kernel that takes a neighbour from another row fails") {
    check_fails(run_broken("12_fast_filter/tuned/gapless_strips.cl", "starts != 0", "false"),
                "WRONG gapless_box");
    check_fails(
        run_broken("12_fast_filter/tuned/gapless_runs.cl", "starts.next ? odd : right", "right"),
        "WRONG gapless_runs");
}

TEST_CASE("the tuned kernels pass in the program between its guard zones") {
    check_passes(run_program("12_fast_filter", {"--tuned", "--width", "131", "--height", "19"}));
}
