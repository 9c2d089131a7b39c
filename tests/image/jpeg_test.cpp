#include <cstdio>
#include <cstdlib>

#include <jpeglib.h>

#include "pictures.hpp"

namespace steps::test {
namespace {

struct Encoding {
    J_COLOR_SPACE stored = JCS_YCbCr;
    bool progressive = false;
};

/// Four channels are taken as inks, inverted as Adobe's programs store them.
std::string encode(Image image, Encoding encoding = {}) {
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char* data = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &data, &size);

    jpeg.image_width = static_cast<JDIMENSION>(image.width);
    jpeg.image_height = static_cast<JDIMENSION>(image.height);
    jpeg.input_components = static_cast<int>(image.channels);
    jpeg.in_color_space = image.channels == 3 ? JCS_RGB : JCS_CMYK;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, encoding.stored);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (encoding.progressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    for (std::size_t y = 0; y < image.height; ++y) {
        JSAMPROW row = &image.pixels[y * image.width * image.channels];
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    std::string file{data, data + size};
    std::free(data);
    return file;
}

/// A 19 x 11 picture whose channels start at `corner`, and rise by 1 a column and 2 a row.
Image slope(const std::vector<std::size_t>& corner) {
    Image image{19, 11, corner.size()};
    for (std::size_t i = 0; i < 19 * 11; ++i) {
        for (const std::size_t start : corner) {
            image.pixels.push_back(static_cast<std::uint8_t>(start + i % 19 + i / 19 * 2));
        }
    }
    return image;
}

/// Even the best JPEG rounds its colours a little.
void check_close(Image got, const Image& expected) {
    for (std::size_t i = 0; i < got.pixels.size() && i < expected.pixels.size(); ++i) {
        if (std::abs(got.pixels[i] - expected.pixels[i]) <= 3) {
            got.pixels[i] = expected.pixels[i];
        }
    }
    check_same(got, expected);
}

std::string with_marker(std::string file, unsigned char marker, const std::string& data) {
    return file.insert(2, bytes({0xFF, marker}) + big_endian(data.size() + 2, 2) + data);
}

std::string with_size(std::string file, unsigned width, unsigned height) {
    const std::size_t frame = std::min(file.find("\xFF\xC0"), file.find("\xFF\xC2"));
    return file.replace(frame + 5, 4, big_endian(height, 2) + big_endian(width, 2));
}

const Image colour = slope({200, 100, 20});

TEST_CASE("baseline and progressive and grey JPEG give their pixels") {
    check_close(load_bytes(encode(colour)), colour);
    check_close(load_bytes(encode(colour, {.stored = JCS_RGB})), colour);
    check_same(load_bytes(encode(colour, {.progressive = true})), load_bytes(encode(colour)));
    check_close(load_bytes(encode(slope({50, 50, 50}), {.stored = JCS_GRAYSCALE})), slope({50}));
}

TEST_CASE("a CMYK JPEG becomes RGB") {
    const Image inks{1, 1, 4, {255, 100, 0, 204}};  // No cyan, all yellow, and a fifth black.
    for (const J_COLOR_SPACE stored : {JCS_CMYK, JCS_YCCK}) {
        check_close(load_bytes(encode(inks, {.stored = stored})), {1, 1, 3, {204, 80, 0}});
    }
}

TEST_CASE("a phone photo comes out upright") {
    const Image stored = random_image(300, 5, 3);
    const Image flat = load_bytes(encode(stored));
    Image clockwise{5, 300, 3};
    for (std::size_t i = 0; i < flat.pixels.size(); ++i) {
        const std::size_t x = i / 3 % 5;
        const std::size_t y = i / 3 / 5;
        clockwise.pixels.push_back(flat.pixels[((4 - x) * 300 + y) * 3 + i % 3]);
    }
    std::string photo = with_marker(encode(stored), 0xE1, "Exif" + bytes({0, 0}) + exif(6, true));
    photo = with_marker(photo, 0xE1, "XMP data shares the marker");
    photo = with_marker(photo, 0xE5, std::string(65'500, 'x'));
    check_same(load_bytes(photo + "a motion photo's video follows its end"), clockwise);
}

TEST_CASE("a JPEG's colour profile is kept") {
    const std::string file =
        with_marker(encode(colour), 0xE2, "ICC_PROFILE" + bytes({0, 1, 1, 7, 8}));
    CHECK(load_bytes(file).colour_profile == std::vector<std::uint8_t>{7, 8});
}

TEST_CASE("the zeros that some cameras add to a JPEG are no damage") {
    std::string file = encode(colour);
    check_close(load_bytes(file.insert(file.size() - 2, 40, '\0')), colour);
}

TEST_CASE("a JPEG with bytes missing or added in the middle is refused") {
    const std::string file = encode(random_image(40, 40, 3));
    const std::size_t middle = file.size() / 2;
    check_unreadable(file.substr(0, middle) + file.substr(middle + 500), "damaged");
    check_unreadable(file.substr(0, middle) + file.substr(middle - 500), "damaged");
}

TEST_CASE("a JPEG is refused wherever it is cut off") {
    check_every_cut(encode(colour));
    check_every_cut(encode(colour, {.progressive = true}));
}

TEST_CASE("a JPEG header cannot claim more than the limit or than its file could hold") {
    check_unreadable(with_size(encode(colour), 60'000, 60'000), "500000000");
    check_unreadable(with_size(encode(colour), 65'535, 1), "65500");
    check_unreadable(with_size(encode(colour, {.progressive = true}), 22'000, 22'000), "cut off");
}

TEST_CASE("a 12-bit JPEG is named as such") {
    std::string file = encode(colour);
    file[file.find("\xFF\xC0") + 4] = 12;
    check_unreadable(file, "12-bit");
}

}  // namespace
}  // namespace steps::test
