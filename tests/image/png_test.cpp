#include <steps/system.hpp>

#include "pictures.hpp"
#include "plain_png.hpp"

namespace steps::test {
namespace {

enum ColourType { grey = 0, rgb = 2, palette = 3, rgba = 6 };

/// Each row starts with its filter, which is 0 for none.
std::string rows(std::initializer_list<unsigned char> values) {
    return png_chunk("IDAT", deflated(bytes(values)));
}

const std::string six_pixels = rows({0, 1, 2, 3, 0, 4, 5, 6});

TEST_CASE("every PngSuite file loads with the pixels that the specification gives") {
    const std::filesystem::path suite = source_dir() / ".." / "shared" / "pngsuite";
    SKIP_UNLESS(is_directory(suite), "PngSuite is not in ../shared/pngsuite");
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator{suite}) {
        const std::string name = to_text(entry.path().filename());
        CAPTURE(name);
        if (name.starts_with('x')) {  // The full suite also has files that are broken on purpose.
            CHECK_THROWS_AS(load_image(entry.path()), InputError);
        } else if (name.ends_with(".png")) {
            check_same(load_image(entry.path()), decode_png(read_file(entry.path())));
            ++count;
        }
    }
    CHECK(count > 150);
}

TEST_CASE("PNG samples of any depth are rounded to 8 bits") {
    check_same(load_bytes(png_file(4, 1, 2, grey, rows({0, 0b00'01'10'11}))),
               {4, 1, 1, {0, 85, 170, 255}});
    check_same(load_bytes(png_file(1, 1, 16, rgb, rows({0, 0, 255, 128, 128, 255, 0}))),
               {1, 1, 3, {1, 128, 254}});
}

TEST_CASE("a PNG palette and a transparent colour become channels") {
    const std::string colours = png_chunk("PLTE", bytes({1, 2, 3, 4, 5, 6}));
    check_same(load_bytes(png_file(2, 1, 8, palette,
                                   colours + png_chunk("tRNS", bytes({9})) + rows({0, 1, 0}))),
               {2, 1, 4, {4, 5, 6, 255, 1, 2, 3, 9}});
    check_same(
        load_bytes(png_file(2, 1, 8, grey, png_chunk("tRNS", bytes({0, 7})) + rows({0, 7, 8}))),
        {2, 1, 2, {7, 0, 8, 255}});
}

TEST_CASE("each of the eight EXIF orientations comes out upright") {
    const Image upright[] = {{3, 2, 1, {1, 2, 3, 4, 5, 6}}, {3, 2, 1, {3, 2, 1, 6, 5, 4}},
                             {3, 2, 1, {6, 5, 4, 3, 2, 1}}, {3, 2, 1, {4, 5, 6, 1, 2, 3}},
                             {2, 3, 1, {1, 4, 2, 5, 3, 6}}, {2, 3, 1, {4, 1, 5, 2, 6, 3}},
                             {2, 3, 1, {6, 3, 5, 2, 4, 1}}, {2, 3, 1, {3, 6, 2, 5, 1, 4}}};
    for (unsigned orientation = 1; orientation <= 8; ++orientation) {
        CAPTURE(orientation);
        const std::string before = png_chunk("eXIf", exif(orientation, true));
        const std::string after = png_chunk("eXIf", exif(orientation, false));
        check_same(load_bytes(png_file(3, 2, 8, grey, before + six_pixels)),
                   upright[orientation - 1]);
        check_same(load_bytes(png_file(3, 2, 8, grey, six_pixels + after)),
                   upright[orientation - 1]);
    }
}

TEST_CASE("broken EXIF data leaves the picture as it is stored") {
    for (const std::string& data : {exif(0, true), exif(9, true), exif(6, true).substr(0, 30),
                                    "MM" + std::string(20, '\xFF')}) {
        check_same(load_bytes(png_file(3, 2, 8, grey, png_chunk("eXIf", data) + six_pixels)),
                   {3, 2, 1, {1, 2, 3, 4, 5, 6}});
    }
}

TEST_CASE("a PNG with any one byte changed is refused") {
    const std::string file = png_file(3, 2, 8, grey, png_chunk("tRNS", bytes({0, 1})) + six_pixels);
    for (std::size_t i = 0; i < file.size(); ++i) {
        CAPTURE(i);
        std::string damaged = file;
        damaged[i] = static_cast<char>(damaged[i] ^ 1);
        CHECK_THROWS_AS(load_bytes(damaged), InputError);
    }
}

TEST_CASE("PNG data that was damaged before its chunk was sealed is refused") {
    std::string data = deflated(bytes({0, 1, 2, 3}));
    data.back() = static_cast<char>(data.back() ^ 1);
    check_unreadable(png_file(3, 1, 8, grey, png_chunk("IDAT", data)), "damaged");

    const std::size_t split = data.size() - 2;  // The checksum then ends after the last row.
    const std::string two_chunks =
        png_chunk("IDAT", data.substr(0, split)) + png_chunk("IDAT", data.substr(split));
    check_unreadable(png_file(3, 1, 8, grey, two_chunks), "damaged");
    check_unreadable(png_file(3, 3, 8, grey, six_pixels), "damaged");
}

TEST_CASE("a PNG is refused wherever it is cut off") {
    check_every_cut(png_file(3, 2, 8, grey, six_pixels));
}

TEST_CASE("a PNG header cannot claim more than the limit or than its file could hold") {
    check_unreadable(png_file(2'000'000'000, 2'000'000'000, 8, rgba, six_pixels), "limit");
    check_unreadable(png_file(500'000'001, 1, 8, grey, six_pixels), "500000000");
    check_unreadable(png_file(500'000'000, 1, 16, rgba, six_pixels), "cut off");
}

TEST_CASE("a PNG that is compressed as far as it can be still loads") {
    const std::string black = png_chunk("IDAT", deflated(std::string(4001 * 4000, '\0')));
    CHECK(load_bytes(png_file(4000, 4000, 8, grey, black)).pixels.size() == 4000 * 4000);
}

}  // namespace
}  // namespace steps::test
