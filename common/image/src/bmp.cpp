// BMP: a header, a palette if pixels have 8 bits or fewer, then the rows, usually bottom first.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include "codecs.hpp"
#include "orientation.hpp"

namespace steps::picture {
namespace {

enum Compression : std::uint32_t { none = 0, runs_8 = 1, runs_4 = 2, masked = 3, masked_alpha = 6 };

using Colour = std::array<std::uint8_t, 3>;

struct Header {
    std::uint32_t data_offset = 0;
    std::size_t width = 0;
    std::size_t height = 0;
    bool bottom_first = true;
    std::uint32_t bits = 0;  // In one pixel.
    std::uint32_t compression = none;
    std::array<std::uint32_t, 4> masks{};  // Which of them are red, green, blue and alpha.
    std::vector<Colour> palette;
};

std::uint32_t read_number(Source& source, unsigned bytes) {
    std::uint32_t value = 0;
    for (unsigned i = 0; i < bytes; ++i) {
        value |= std::uint32_t{source.byte()} << (8 * i);
    }
    return value;
}

void check_encoding(const Source& source, const Header& header) {
    const auto has_bits = [&](std::initializer_list<std::uint32_t> allowed) {
        return std::ranges::find(allowed, header.bits) != allowed.end();
    };
    const std::uint32_t kind = header.compression;
    const bool known = (kind == none && has_bits({1, 2, 4, 8, 16, 24, 32})) ||
                       (kind == runs_8 && has_bits({8})) || (kind == runs_4 && has_bits({4})) ||
                       ((kind == masked || kind == masked_alpha) && has_bits({16, 32}));
    if (!known) {
        source.refuse("it is a BMP with a rare compression or depth; convert it to PNG");
    }
}

void read_masks(Source& source, std::uint32_t header_size, Header& header) {
    if (header.compression == none) {
        header.masks = header.bits == 16 ? std::array{0x7C00U, 0x3E0U, 0x1FU, 0U}
                                         : std::array{0xFF0000U, 0xFF00U, 0xFFU, 0U};
        header.masks[3] = header.bits == 32 ? 0xFF000000U : 0U;
        return;
    }
    source.seek(54);
    const bool has_alpha = header_size >= 56 || header.compression == masked_alpha;
    for (std::size_t c = 0; c < (has_alpha ? 4U : 3U); ++c) {
        header.masks[c] = read_number(source, 4);
    }
}

void read_palette(Source& source, std::uint32_t header_size, Header& header) {
    const std::uint32_t start = 14 + header_size;
    const std::uint32_t entry_size = header_size == 12 ? 3 : 4;
    const std::uint32_t count =
        std::min(1U << header.bits, (header.data_offset - start) / entry_size);
    source.seek(start);
    for (std::uint32_t i = 0; i < count; ++i) {
        std::array<std::uint8_t, 4> entry{};
        source.read(std::span{entry}.first(entry_size));
        header.palette.push_back({entry[2], entry[1], entry[0]});
    }
}

Header read_header(Source& source) {
    Header header;
    source.seek(10);
    header.data_offset = read_number(source, 4);
    const std::uint32_t size = read_number(source, 4);
    const bool is_oldest = size == 12;  // It has 16-bit sides and no compression.
    const auto width = static_cast<std::int32_t>(read_number(source, is_oldest ? 2 : 4));
    const auto height = static_cast<std::int32_t>(read_number(source, is_oldest ? 2 : 4));
    read_number(source, 2);
    header.bits = read_number(source, 2);
    header.compression = size >= 20 ? read_number(source, 4) : none;
    if (size < 12 || size > 124 || width < 0) {
        source.refuse_as_damaged("the BMP header has invalid values");
    }
    header.width = static_cast<std::size_t>(width);
    header.height = static_cast<std::size_t>(std::abs(std::int64_t{height}));
    header.bottom_first = height > 0;
    source.check_size(header.width, header.height);
    check_encoding(source, header);

    if (header.data_offset < 14 + size) {
        source.refuse_as_damaged("the BMP's pixels overlap its header");
    }
    if (header.bits <= 8) {
        read_palette(source, size, header);
    } else {
        read_masks(source, size, header);
    }
    return header;
}

const Colour& look_up(const Source& source, const Header& header, unsigned index) {
    if (index >= header.palette.size()) {
        source.refuse_as_damaged("a pixel's colour is not in the BMP's palette");
    }
    return header.palette[index];
}

/// Pixel `x` of a row of palette indices. The leftmost pixel has a byte's highest bits.
unsigned index_at(std::span<const std::uint8_t> row, std::size_t x, unsigned bits) {
    return (row[x * bits / 8] >> (8 - bits - x * bits % 8)) & ((1U << bits) - 1);
}

void unmask(const Header& header, std::span<const std::uint8_t> stored,
            std::span<std::uint8_t> pixel) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < stored.size(); ++i) {
        value |= std::uint32_t{stored[i]} << (8 * i);
    }
    for (std::size_t c = 0; c < pixel.size(); ++c) {
        if (const std::uint32_t mask = header.masks[c]; mask != 0) {
            const int shift = std::countr_zero(mask);
            pixel[c] = to_8_bits((value & mask) >> shift, mask >> shift);
        }
    }
}

Image read_rows(Source& source, const Header& header) {
    const std::uint64_t row_bytes = (std::uint64_t{header.width} * header.bits + 31) / 32 * 4;
    source.require_bytes(header.data_offset + row_bytes * header.height);
    Image image = start_image(header.width, header.height, header.masks[3] != 0 ? 4 : 3);
    std::vector<std::uint8_t> stored(row_bytes);
    const std::size_t pixel_bytes = header.bits / 8;
    for (std::size_t y = 0; y < header.height; ++y) {
        source.read(stored);
        const std::span<std::uint8_t> row = grow_to_row(image, y);
        for (std::size_t x = 0; x < header.width; ++x) {
            const std::span<std::uint8_t> pixel = row.subspan(x * image.channels, image.channels);
            if (header.bits <= 8) {
                std::ranges::copy(look_up(source, header, index_at(stored, x, header.bits)),
                                  pixel.begin());
            } else {
                unmask(header, std::span{stored}.subspan(x * pixel_bytes, pixel_bytes), pixel);
            }
        }
    }
    return image;
}

/// Walks run-length data: pairs of a count and a value, where a count of 0 starts a command.
/// Calls `paint(x, y, colour)` for each pixel.
template <class Paint>
void walk_runs(Source& source, const Header& header, Paint paint) {
    std::size_t x = 0;
    std::size_t y = 0;
    const auto put = [&](unsigned index) {
        if (y >= header.height) {
            source.refuse_as_damaged("the BMP has more rows than its header says");
        }
        if (x < header.width) {  // Some writers encode a row's padding too.
            paint(x, y, look_up(source, header, index));
        }
        ++x;
    };
    source.seek(header.data_offset);
    for (std::array<std::uint8_t, 256> bytes{};;) {
        const unsigned count = source.byte();
        const unsigned value = bytes[0] = source.byte();
        if (count > 0) {
            for (unsigned i = 0; i < count; ++i) {
                put(index_at(bytes, i % (8 / header.bits), header.bits));
            }
        } else if (value == 0) {  // The row ends.
            x = 0;
            ++y;
        } else if (value == 1) {  // The picture ends.
            return;
        } else if (value == 2) {  // A jump, over pixels that stay black.
            x += source.byte();
            y += source.byte();
        } else {  // That many pixels follow as they are, padded to an even number of bytes.
            source.read(std::span{bytes}.first((value * header.bits + 15) / 16 * 2));
            for (unsigned i = 0; i < value; ++i) {
                put(index_at(bytes, i, header.bits));
            }
        }
    }
}

Image read_runs(Source& source, const Header& header) {
    // The file's length says nothing about the picture's, so rehearse before taking memory.
    std::size_t last_row = 0;
    walk_runs(source, header, [&](std::size_t, std::size_t y, const Colour&) { last_row = y; });
    if (last_row + 1 != header.height) {
        source.refuse_as_damaged("the BMP has fewer rows than its header says");
    }
    Image image = start_image(header.width, header.height, 3);
    walk_runs(source, header, [&](std::size_t x, std::size_t y, const Colour& colour) {
        std::ranges::copy(colour, &grow_to_row(image, y)[3 * x]);
    });
    grow_to_row(image, last_row);
    return image;
}

/// Most programs leave the fourth byte of a pixel at 0, and do not mean "invisible" by it.
void drop_unused_alpha(Image& image) {
    const std::size_t count = image.width * image.height;
    for (std::size_t i = 0; i < count; ++i) {
        if (image.pixels[4 * i + 3] != 0) {
            return;
        }
    }
    for (std::size_t i = 0; i < 3 * count; ++i) {
        image.pixels[i] = image.pixels[i / 3 * 4 + i % 3];
    }
    image.pixels.resize(3 * count);
    image.channels = 3;
}

}  // namespace

Image read_bmp(Source& source) {
    const Header header = read_header(source);
    source.seek(header.data_offset);
    const bool has_runs = header.compression == runs_8 || header.compression == runs_4;
    Image image = has_runs ? read_runs(source, header) : read_rows(source, header);
    if (header.bits == 32 && header.compression == none) {
        drop_unused_alpha(image);
    }
    constexpr unsigned upside_down = 4;
    return turn_upright(std::move(image), header.bottom_first ? upside_down : 1);
}

}  // namespace steps::picture
