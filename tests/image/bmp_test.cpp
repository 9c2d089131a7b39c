#include "pictures.hpp"

namespace steps::test {
namespace {

struct Bmp {
    std::int64_t width = 2;
    std::int64_t height = 1;
    unsigned bits = 24;
    unsigned compression = 0;
    unsigned header_size = 40;
    std::string table;  // The palette or the masks.
    std::string data;

    std::string file() const {
        const int side = header_size == 12 ? 2 : 4;
        std::string header = little_endian(header_size, 4) + little_endian(width, side) +
                             little_endian(height, side) + little_endian(1, 2) +
                             little_endian(bits, 2) + little_endian(compression, 4);
        header.resize(std::min(header_size, 40U));
        header += table;
        header.resize(std::max<std::size_t>(header.size(), header_size));
        return "BM" + little_endian(0, 8) + little_endian(14 + header.size(), 4) + header + data;
    }
};

std::string masks(std::initializer_list<unsigned> values) {
    std::string text;
    for (const unsigned mask : values) {
        text += little_endian(mask, 4);
    }
    return text;
}

const std::string two_colours = bytes({3, 2, 1, 0, 6, 5, 4, 0});

/// A picture in those two colours.
Image painted(std::size_t width, std::string_view indices) {
    Image image{width, indices.size() / width, 3};
    for (const char index : indices) {
        const std::string colour = index == '0' ? bytes({1, 2, 3}) : bytes({4, 5, 6});
        image.pixels.insert(image.pixels.end(), colour.begin(), colour.end());
    }
    return image;
}

const Bmp two_rows{.width = 1, .height = 2, .data = bytes({3, 2, 1, 0, 6, 5, 4, 0})};
const Bmp runs{.width = 5,
               .height = 2,
               .bits = 8,
               .compression = 1,
               .table = two_colours,
               .data = bytes({5, 1, 0, 0, 0, 3, 0, 1, 0, 0, 2, 1, 0, 1})};

TEST_CASE("BMP rows are padded and run upwards unless the height is negative") {
    check_same(load_bytes(two_rows.file()), painted(1, "10"));
    Bmp top_first = two_rows;
    top_first.height = -2;
    check_same(load_bytes(top_first.file()), painted(1, "01"));
}

TEST_CASE("a BMP palette works at every depth and with the oldest header") {
    const std::pair<unsigned, std::string> depths[] = {{1, bytes({0b1010'0000, 0, 0, 0})},
                                                       {4, bytes({0x10, 0x10, 0, 0})},
                                                       {8, bytes({1, 0, 1, 0})}};
    for (const auto& [bits, data] : depths) {
        Bmp bmp{.width = 3, .bits = bits, .table = two_colours, .data = data};
        check_same(load_bytes(bmp.file()), painted(3, "101"));
        bmp.header_size = 12;
        bmp.table = bytes({3, 2, 1, 6, 5, 4});
        check_same(load_bytes(bmp.file()), painted(3, "101"));
    }
}

TEST_CASE("BMP channels of any width are scaled to 8 bits") {
    Bmp bmp{.bits = 16, .data = bytes({0x00, 0x7C, 0x1F, 0x02})};
    check_same(load_bytes(bmp.file()), {2, 1, 3, {255, 0, 0, 0, 132, 255}});
    bmp.compression = 3;
    bmp.table = masks({0xF800, 0x07E0, 0x001F});
    check_same(load_bytes(bmp.file()), {2, 1, 3, {123, 130, 0, 0, 65, 255}});
    bmp.header_size = 124;
    bmp.table = masks({0x0F00, 0x00F0, 0x000F, 0xF000});
    check_same(load_bytes(bmp.file()), {2, 1, 4, {204, 0, 0, 119, 34, 17, 255, 0}});
}

TEST_CASE("a BMP's fourth byte is alpha unless it is always zero") {
    check_same(load_bytes(Bmp{.bits = 32, .data = bytes({3, 2, 1, 0, 6, 5, 4, 9})}.file()),
               {2, 1, 4, {1, 2, 3, 0, 4, 5, 6, 9}});
    check_same(load_bytes(Bmp{.bits = 32, .data = two_colours}.file()), painted(2, "01"));
}

TEST_CASE("run-length BMP loads at 8 and 4 bits") {
    check_same(load_bytes(runs.file()), painted(5, "0101111111"));
    Bmp nibbles = runs;
    nibbles.bits = 4;
    nibbles.compression = 2;
    nibbles.data = bytes({5, 0x10, 0, 0, 0, 5, 0x00, 0x11, 0x00, 0, 0, 1});
    check_same(load_bytes(nibbles.file()), painted(5, "0011010101"));
}

TEST_CASE("a BMP is refused wherever it is cut off") {
    check_every_cut(two_rows.file());
    check_every_cut(runs.file());
}

TEST_CASE("a BMP that contradicts itself is refused") {
    check_unreadable(Bmp{.bits = 8, .table = two_colours, .data = bytes({0, 2, 0, 0})}.file(),
                     "palette");
    check_unreadable(Bmp{.compression = 4}.file(), "compression");
    check_unreadable(Bmp{.width = -2}.file(), "damaged");
    Bmp too_short = runs;
    too_short.height = 1;
    check_unreadable(too_short.file(), "more rows");
}

TEST_CASE("a BMP header cannot claim more than the limit or than its file could hold") {
    check_unreadable(Bmp{.width = 1, .height = -2'147'483'648}.file(), "500000000");
    check_unreadable(Bmp{.width = 22'000, .height = 22'000}.file(), "cut off");
    Bmp huge = runs;
    huge.width = huge.height = 22'000;
    check_unreadable(huge.file(), "fewer rows");
}

}  // namespace
}  // namespace steps::test
