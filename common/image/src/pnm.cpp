// PBM, PGM and PPM. P1 to P3 hold their samples as text, and P4 to P6 hold the same as bytes.
#include <cctype>

#include "codecs.hpp"

namespace steps::picture {
namespace {

void skip_comment(Source& source) {
    while (source.peek() != '\n' && source.peek() != '\r') {
        source.byte();
    }
}

/// The first digit after any spaces and comments.
unsigned read_digit(Source& source) {
    int next = source.byte();
    for (; next == '#' || std::isspace(next) != 0; next = source.byte()) {
        if (next == '#') {
            skip_comment(source);
        }
    }
    if (std::isdigit(next) == 0) {
        source.refuse_as_damaged("PNM needs a number where this file has other text");
    }
    return static_cast<unsigned>(next - '0');
}

std::uint64_t read_number(Source& source) {
    std::uint64_t value = read_digit(source);
    while (std::isdigit(source.peek()) != 0) {
        if (value > UINT64_MAX / 10 - 1) {
            source.refuse("a number in it is past the limit of 64 bits");
        }
        value = value * 10 + read_digit(source);
    }
    return value;
}

/// Moves past the one space that ends the header. The bytes that follow may look like spaces too.
void skip_header_end(Source& source, std::uint64_t data_bytes) {
    if (source.peek() == '#') {
        skip_comment(source);
    }
    const int space = source.byte();
    if (std::isspace(space) == 0) {
        source.refuse_as_damaged("no space follows the PNM header");
    }
    // Windows programs may end the header with two bytes; only the file's length can tell.
    if (space == '\r' && source.peek() == '\n' && source.bytes_left() > data_bytes) {
        source.byte();
    }
}

/// PBM has one bit for each pixel, where 1 is black. Each row of bits starts a new byte.
void read_bits(Source& source, bool is_text, std::span<std::uint8_t> row) {
    unsigned bits = 0;
    for (std::size_t x = 0; x < row.size(); ++x) {
        if (!is_text && x % 8 == 0) {
            bits = source.byte();
        }
        const unsigned bit = is_text ? read_digit(source) : (bits >> (7 - x % 8)) & 1U;
        if (bit > 1) {
            source.refuse_as_damaged("a PBM pixel is neither 0 nor 1");
        }
        row[x] = bit == 1 ? 0 : 255;
    }
}

std::uint64_t read_text_sample(Source& source, std::uint64_t maximum) {
    const std::uint64_t value = read_number(source);
    // At the very end of a file, "25" could be all that is left of "255".
    if (source.peek() == EOF && value != 0 && value <= maximum / 10) {
        source.refuse("the file may be cut off inside a number; if it is whole, end its last line");
    }
    return value;
}

void read_samples(Source& source, bool is_text, std::uint64_t maximum,
                  std::span<std::uint8_t> row) {
    if (!is_text && maximum == 255) {
        source.read(row);
        return;
    }
    for (std::uint8_t& sample : row) {
        std::uint64_t value = is_text ? read_text_sample(source, maximum) : source.byte();
        if (!is_text && maximum > 255) {
            value = value * 256 + source.byte();
        }
        if (value > maximum) {
            source.refuse_as_damaged("a sample is above the maximum in the PNM header");
        }
        sample = to_8_bits(value, maximum);
    }
}

}  // namespace

Image read_pnm(Source& source) {
    source.seek(1);
    const int kind = source.byte() - '0';
    const bool is_text = kind <= 3;
    const bool is_bits = kind % 3 == 1;
    const std::size_t channels = kind % 3 == 0 ? 3 : 1;

    const std::uint64_t width = read_number(source);
    const std::uint64_t height = read_number(source);
    source.check_size(width, height);
    const std::uint64_t maximum = is_bits ? 1 : read_number(source);

    const std::uint64_t samples = width * height * channels;
    const std::uint64_t data_bytes =
        is_bits ? (width + 7) / 8 * height : samples * (maximum > 255 ? 2 : 1);
    skip_header_end(source, data_bytes);
    if (maximum < 1 || maximum > 65535) {
        source.refuse_as_damaged("the maximum in a PNM header must be from 1 to 65535");
    }
    source.require_bytes(is_text ? samples : data_bytes);

    Image image = start_image(width, height, channels);
    for (std::size_t y = 0; y < height; ++y) {
        if (is_bits) {
            read_bits(source, is_text, grow_to_row(image, y));
        } else {
            read_samples(source, is_text, maximum, grow_to_row(image, y));
        }
    }
    return image;
}

}  // namespace steps::picture
