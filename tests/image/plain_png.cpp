#include "plain_png.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <zlib.h>

#include "pictures.hpp"

namespace steps::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

const Bytef* as_bytes(const std::string& text) {
    return reinterpret_cast<const Bytef*>(text.data());
}

/// The `index`th field of `size` bits, counting from the highest bit of the first byte.
unsigned field(const Bytef* data, std::size_t index, unsigned size) {
    unsigned value = 0;
    for (std::size_t bit = index * size; bit < (index + 1) * size; ++bit) {
        value = value * 2 + ((data[bit / 8] >> (7 - bit % 8)) & 1U);
    }
    return value;
}

int predict(int filter, int left, int above, int corner) {
    int nearest = left;
    for (const int candidate : {above, corner}) {
        const int estimate = left + above - corner;
        if (std::abs(estimate - candidate) < std::abs(estimate - nearest)) {
            nearest = candidate;
        }
    }
    return std::array{0, left, above, (left + above) / 2, nearest}.at(filter);
}

/// Replaces `row`, which holds the row above, with the one at `stored`.
void unfilter(const Bytef* stored, std::size_t step, Bytes& row) {
    const Bytes above = row;
    for (std::size_t i = 0; i < row.size(); ++i) {
        const int guess = i < step ? predict(stored[0], 0, above[i], 0)
                                   : predict(stored[0], row[i - step], above[i], above[i - step]);
        row[i] = static_cast<std::uint8_t>(stored[i + 1] + guess);
    }
}

struct Png {
    std::map<std::string, std::string> chunks;
    unsigned depth = 0;
    unsigned type = 0;

    unsigned samples() const { return std::array{1U, 0U, 3U, 1U, 2U, 0U, 4U}.at(type); }

    Bytes pixel(const Bytes& row, std::size_t x) const {
        const auto found = chunks.find("tRNS");
        const std::string transparency = found == chunks.end() ? "" : found->second;
        std::string values;
        std::string wide;  // As tRNS spells the one transparent colour.
        for (unsigned s = 0; s < samples(); ++s) {
            const unsigned value = field(row.data(), x * samples() + s, depth);
            if (type == 3) {
                values = chunks.at("PLTE").substr(3 * value, 3);
                if (!transparency.empty()) {
                    values += value < transparency.size() ? transparency[value] : '\xFF';
                }
                return {values.begin(), values.end()};
            }
            values += static_cast<char>(std::lround(value * 255.0 / ((1U << depth) - 1)));
            wide += big_endian(value, 2);
        }
        if (!transparency.empty()) {
            values += wide == transparency ? '\0' : '\xFF';
        }
        return {values.begin(), values.end()};
    }
};

/// Where an interlacing pass starts, and its steps.
struct Pass {
    std::size_t x, y, step_x, step_y;
};

}  // namespace

std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size(), 4) + body +
           big_endian(crc32_z(0, as_bytes(body), body.size()), 4);
}

std::string deflated(const std::string& data) {
    uLongf size = compressBound(data.size());
    std::string packed(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, as_bytes(data), data.size()) !=
        Z_OK) {
        throw std::runtime_error{"zlib could not compress"};
    }
    return packed.substr(0, size);
}

std::string png_file(std::size_t width, std::size_t height, int depth, int colour_type,
                     const std::string& chunks) {
    const std::string header = big_endian(width, 4) + big_endian(height, 4) + big_endian(depth, 1) +
                               big_endian(colour_type, 1) + bytes({0, 0, 0});
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) + chunks + png_chunk("IEND", "");
}

Image decode_png(const std::string& file) {
    Png png;
    for (std::size_t at = 8; at < file.size(); at += 12 + field(as_bytes(file) + at, 0, 32)) {
        png.chunks[file.substr(at + 4, 4)] +=
            file.substr(at + 8, field(as_bytes(file) + at, 0, 32));
    }
    const Bytef* header = as_bytes(png.chunks.at("IHDR"));
    png.depth = header[8];
    png.type = header[9];
    Image image{field(header, 0, 32), field(header, 1, 32)};

    Bytes data(image.width * image.height * 10);
    uLongf size = data.size();
    const std::string& packed = png.chunks.at("IDAT");
    REQUIRE(uncompress(data.data(), &size, as_bytes(packed), packed.size()) == Z_OK);

    const std::vector<Pass> adam7{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                  {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    const std::size_t pixel_bits = png.samples() * png.depth;
    const Bytef* next = data.data();
    for (const Pass& pass : header[12] == 1 ? adam7 : std::vector<Pass>{{0, 0, 1, 1}}) {
        const std::size_t count = (image.width + pass.step_x - 1 - pass.x) / pass.step_x;
        Bytes row((count * pixel_bits + 7) / 8);
        for (std::size_t y = pass.y; y < image.height && count > 0; y += pass.step_y) {
            unfilter(next, (pixel_bits + 7) / 8, row);
            next += 1 + row.size();
            for (std::size_t i = 0; i < count; ++i) {
                const Bytes pixel = png.pixel(row, i);
                image.channels = pixel.size();
                image.pixels.resize(image.width * image.height * image.channels);
                const std::size_t x = pass.x + i * pass.step_x;
                std::ranges::copy(pixel, &image.pixels[(y * image.width + x) * image.channels]);
            }
        }
    }
    return image;
}

}  // namespace steps::test
