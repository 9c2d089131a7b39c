#include <algorithm>
#include <cmath>

#include <steps/device.hpp>
#include <steps/random.hpp>

#include "05_image_filter/image_filter.hpp"
#include "support/contract.hpp"

using namespace steps::test;
using namespace image_filter;

Chapter steps::test::chapter_under_test() {
    return {.name = "05_image_filter",
            .small_run = {"--width", "13", "--height", "7"},
            .size_options = {"--width", "--height"},
            .huge_run = {"--width", "40000", "--height", "40000"}};
}

namespace {

const std::string program = "05_image_filter";
const Words small_run = chapter_under_test().small_run;

/// The course's tables are all symmetric, which would hide a kernel that mirrors them.
constexpr Filter lopsided{"lopsided", {1, -2, 3, 4, 5, -6, 7, 8, -9}, 7};

Image noise(std::size_t width, std::size_t height, std::size_t channels = 1) {
    return {width, height, channels,
            steps::Random{5}.integers<cl_uchar>(width * height * channels, 0, 255)};
}

/// The filter by its definition: a weighted mean, rounded half up and kept within a byte.
std::vector<cl_uchar> reference(const Image& picture, const Filter& filter) {
    const auto near = [](std::size_t at, std::size_t step, std::size_t size) {
        return std::clamp<std::size_t>(at + step, 1, size) - 1;
    };
    std::vector<cl_uchar> result = picture.pixels;
    for (std::size_t i = 0; i < result.size(); ++i) {
        const std::size_t channel = i % picture.channels;
        const std::size_t pixel = i / picture.channels;
        if (picture.channels % 2 == 0 && channel + 1 == picture.channels) {
            continue;
        }
        double sum = 0;
        for (std::size_t k = 0; k < 9; ++k) {
            const std::size_t x = near(pixel % picture.width, k % 3, picture.width);
            const std::size_t y = near(pixel / picture.width, k / 3, picture.height);
            sum += filter.weights[k] *
                   picture.pixels[(y * picture.width + x) * picture.channels + channel];
        }
        result[i] = static_cast<cl_uchar>(std::clamp(std::round(sum / filter.divisor), 0.0, 255.0));
    }
    return result;
}

void check_filter(const Image& picture, const Filter& filter, Variant variant) {
    INFO(filter.name, " on ", picture.width, " x ", picture.height, " x ", picture.channels);
    const std::vector<cl_uchar> expected = reference(picture, filter);
    const Filtered result =
        filter_on_device(steps::Lab{steps::choose_device()}, picture, filter, variant);
    check_matches(steps::compare(result.picture.pixels, expected));
    check_matches(steps::compare(filter_on_cpu(picture, filter).pixels, expected));
}

void check_awkward_shapes(const Filter& filter, Variant variant) {
    const std::pair<std::size_t, std::size_t> shapes[] = {
        {1, 1}, {1, 7}, {7, 1}, {2, 2}, {131, 67}};
    for (const auto& [width, height] : shapes) {
        check_filter(noise(width, height), filter, variant);
    }
}

bool has_images() {
    return steps::choose_device().getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_TRUE;
}

/// A picture file with colour and alpha, in a folder of its own.
struct Photo : ScratchDir {
    Photo() { steps::save_image(file, picture); }

    Image picture = noise(13, 7, 4);
    std::filesystem::path file = path() / "photo.png";
    Words in_place{"--input", text("photo.png"), "--output", text("photo.png")};
};

}  // namespace

TEST_CASE("the box filter replicates the border at awkward shapes") {
    check_awkward_shapes(filters.front(), Variant::buffer);
    check_filter(noise(1, 600'001), filters.front(), Variant::buffer);
}

TEST_CASE("the weighted kernel applies any table the right way round") {
    check_awkward_shapes(lopsided, Variant::buffer);
}

TEST_CASE("image objects give the same pixels in any channels") {
    SKIP_UNLESS(has_images(), "this device has no image support");
    check_awkward_shapes(lopsided, Variant::image);
    for (std::size_t channels = 1; channels <= 4; ++channels) {
        check_filter(noise(13, 7, channels), filters.at(channels - 1), Variant::image);
    }
}

TEST_CASE("each colour is filtered on its own and alpha is carried over") {
    for (std::size_t channels = 2; channels <= 4; ++channels) {
        check_filter(noise(7, 5, channels), filters.at(channels - 1), Variant::buffer);
    }
}

TEST_CASE("the four filters spread one bright pixel as their tables say") {
    const Image spot{3, 3, 1, {16, 16, 16, 16, 32, 16, 16, 16, 16}};
    const std::vector<cl_uchar> expected[] = {{18, 18, 18, 18, 18, 18, 18, 18, 18},
                                              {17, 18, 17, 18, 20, 18, 17, 18, 17},
                                              {16, 0, 16, 0, 96, 0, 16, 0, 16},
                                              {0, 0, 0, 0, 128, 0, 0, 0, 0}};
    for (std::size_t i = 0; i < filters.size(); ++i) {
        CHECK(weighted(steps::Lab{steps::choose_device()}, spot, filters.at(i)).picture.pixels ==
              expected[i]);
    }
}

TEST_CASE("a white picture stays white") {
    const Image white{5, 3, 1, std::vector<cl_uchar>(15, 255)};
    CHECK(box(steps::Lab{steps::choose_device()}, white).picture.pixels == white.pixels);
}

TEST_CASE("a mapped image with padded rows is read by its row pitch") {
    SKIP_UNLESS(has_images(), "this device has no image support");
    Image padded = noise(64, 3, 4);
    const cl::Context context{steps::choose_device()};
    const cl::CommandQueue queue{context};
    const cl::Image2D image{context, CL_MEM_USE_HOST_PTR, {CL_RGBA, CL_UNSIGNED_INT8}, 13,
                            3,       64 * rgba_bytes,     padded.pixels.data()};
    Image got{13, 3, 3, std::vector<cl_uchar>(13 * 3 * 3)};
    read_colours(queue, image, got);

    std::vector<cl_uchar> expected;
    for (std::size_t i = 0; i < padded.pixels.size(); ++i) {
        if (i / 4 % 64 < 13 && i % 4 < 3) {
            expected.push_back(padded.pixels[i]);
        }
    }
    check_matches(steps::compare(got.pixels, expected));
}

TEST_CASE("the default run shows the worked example and times 1920 x 1080") {
    const Run run = run_program(program);
    check_passes(run, "  90   0   0   0   0     40  20   0   0   0     40  20   0   0   0\n");
    for (const char* text : {"random 1920 x 1080", "by its event", "CPU: plain loops"}) {
        CHECK(contains(run.out, text));
    }
}

TEST_CASE("an omitted side keeps the run small") {
    check_passes(run_program(program, {"--width", "1000003"}), "random 1000003 x 3 ");
    check_passes(run_program(program, {"--height", "5"}), "random 1920 x 5 ");
}

TEST_CASE("the later stages are clean on a small Oclgrind device") {
    NEEDS_OCLGRIND();
    const Photo photo;
    for (const char* variant : {"buffer", "image"}) {
        for (const char* largest_group : {"1", "48"}) {
            check_clean(run_under_oclgrind(
                program, join(photo.in_place, {"--filter", "sharpen", "--variant", variant}),
                {"--max-wgsize", largest_group, "--local-mem-size", "1024"}));
        }
    }
}

TEST_CASE("a kernel that narrows its sum or wraps its result fails") {
    const KernelCopy kernels;
    kernels.replace("05_image_filter/01_box.cl", "int sum", "uchar sum");
    kernels.replace("05_image_filter/02_weighted.cl", "convert_uchar_sat", "convert_uchar");
    for (const char* filter : {"box", "sharpen"}) {
        check_fails(run_program(
            program, join(small_run, {"--filter", filter, "--kernel-dir", kernels.text()})));
    }
}

TEST_CASE("an image kernel with a black border or no output fails") {
    SKIP_UNLESS(has_images(), "this device has no image support");
    const KernelCopy kernels;
    const Words arguments = join(small_run, {"--variant", "image", "--kernel-dir", kernels.text()});
    kernels.replace("05_image_filter/03_sampled.cl", "CLAMP_TO_EDGE", "CLAMP");
    check_fails(run_program(program, arguments), "36 of 91 values are wrong");
    kernels.replace("05_image_filter/03_sampled.cl", "int4 sum", "return; int4 sum");
    check_fails(run_program(program, arguments), "never written");
}

TEST_CASE_FIXTURE(Photo, "the output may be the input file") {
    check_passes(run_program(program, join(in_place, {"--filter", "gaussian"})), "Wrote");
    const Filter gaussian{"gaussian", {1, 2, 1, 2, 4, 2, 1, 2, 1}, 16};
    check_matches(steps::compare(steps::load_image(file).pixels, reference(picture, gaussian)));
}

TEST_CASE_FIXTURE(Photo, "a wrong result is placed by channel and is not written") {
    const KernelCopy kernels;
    kernels.replace("05_image_filter/01_box.cl", "clamp(x + dx, 0, width - 1)", "x");
    check_fails(run_program(program, join(in_place, {"--kernel-dir", kernels.text()})),
                "in channel 0");
    CHECK(steps::load_image(file).pixels == picture.pixels);
}

TEST_CASE_FIXTURE(Photo, "bad input is refused and leaves the output as it was") {
    const auto run = [&](const Words& arguments) {
        return run_program(program, join(arguments, {"--output", text("photo.png")}));
    };
    write_file(path() / "cut.png", read_file(file).substr(0, 99));
    write_file(path() / "huge.pgm", "P5 100000 100000 255\n");
    check_refuses(run({"--input", text("cut.png")}), 2, "cut off");
    check_refuses(run({"--input", text("huge.pgm")}), 2, "limit");
    check_refuses(run({"--input", text("photo.png"), "--width", "5"}), 2, "cannot resize");
    check_refuses(run({"--filter", "blur"}), 2, "gaussian");
    check_refuses(run({"--width", "65536", "--height", "32768"}), 2, "2147483647");
    check_refuses(run({"--width", "30000", "--height", "30000"}), 2, "500000000");
    CHECK(steps::load_image(file).pixels == picture.pixels);
}

TEST_CASE("a bad output name is refused before any work") {
    const Run run = run_program(program, {"--output", "result.jpg"});
    check_refuses(run, 2, ".png");
    CHECK(run.out.empty());
}

TEST_CASE("a picture too large for the device is refused by its header") {
    NEEDS_OCLGRIND();
    const ScratchDir folder;
    write_file(folder.path() / "large.pgm", "P5 20000 10000 255\n");
    check_refuses(run_under_oclgrind(program, {"--input", folder.text("large.pgm")}), 2,
                  "the device's limit");
}

TEST_CASE("a picture too wide for an image object is sent to buffers") {
    SKIP_UNLESS(has_images(), "this device has no image support");
    check_refuses(
        run_program(program, {"--variant", "image", "--width", "2147483647", "--height", "1"}), 2,
        "use --variant buffer");
}

TEST_CASE("without image support only the image variant is unsupported") {
    NEEDS_MOCK_DRIVER();
    const Photo photo;
    const Setting no_images = on_mock_driver({"MOCK_DRIVER=no-images"});
    for (const Words& source : {small_run, photo.in_place}) {
        check_refuses(run_program(program, join(source, {"--variant", "image"}), no_images), 77,
                      "no image support");
        check_passes(run_program(program, join(source, {"--filter", "edges"}), no_images));
    }
}

TEST_CASE("an image kernel that is right only in grey fails") {
    SKIP_UNLESS(has_images(), "this device has no image support");
    const KernelCopy kernels;
    kernels.replace("05_image_filter/03_sampled.cl", "(sum + divisor", "(sum.xxxx + divisor");
    const Run run = run_program(
        program, join(small_run, {"--variant", "image", "--kernel-dir", kernels.text()}));
    check_fails(run, "ok    random 13 x 7 grey");
    check_fails(run, "WRONG random 11 x 5 colour with alpha: in channel 1");
}
