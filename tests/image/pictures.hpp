// What the picture tests share: making files byte by byte, and judging what loads from them.
#pragma once

#include <algorithm>
#include <initializer_list>

#include <steps/error.hpp>
#include <steps/image.hpp>
#include <steps/random.hpp>

#include "support/test.hpp"

namespace steps::test {

inline std::string bytes(std::initializer_list<unsigned char> values) {
    return {values.begin(), values.end()};
}

inline std::string little_endian(std::uint64_t value, int size) {
    std::string text;
    for (int i = 0; i < size; ++i) {
        text += static_cast<char>(value >> (8 * i));
    }
    return text;
}

inline std::string big_endian(std::uint64_t value, int size) {
    const std::string text = little_endian(value, size);
    return {text.rbegin(), text.rend()};
}

/// EXIF data with two entries, of which the second is the orientation.
inline std::string exif(unsigned orientation, bool is_big_endian) {
    const auto number = is_big_endian ? big_endian : little_endian;
    const auto entry = [&](unsigned tag, unsigned value) {
        return number(tag, 2) + number(3, 2) + number(1, 4) + number(value, 2) + number(0, 2);
    };
    return (is_big_endian ? "MM" : "II") + number(42, 2) + number(8, 4) + number(2, 2) +
           entry(0x0100, 7) + entry(0x0112, orientation) + number(0, 4);
}

inline Image random_image(std::size_t width, std::size_t height, std::size_t channels) {
    return {width, height, channels,
            Random{7}.integers<std::uint8_t>(width * height * channels, 0, 255)};
}

/// An RGB colour profile that libpng accepts: a header, no tags, and bytes that do not compress.
inline std::vector<std::uint8_t> colour_profile() {
    std::string header = big_endian(400, 4) + "none" + big_endian(0x02100000, 4) + "mntrRGB XYZ ";
    header += std::string(12, '\0') + "acsp" + std::string(92, '\0');
    std::vector<std::uint8_t> profile = random_image(400, 1, 1).pixels;
    std::ranges::copy(header, profile.begin());
    return profile;
}

/// Loads a file with these bytes. Its name gives no hint of the format.
inline Image load_bytes(std::string_view file) {
    const ScratchDir folder;
    write_file(folder.path() / "picture", file);
    return load_image(folder.path() / "picture");
}

inline void check_same(const Image& got, const Image& expected) {
    CHECK(got.width == expected.width);
    CHECK(got.height == expected.height);
    CHECK(got.channels == expected.channels);
    check_matches(compare(got.pixels, expected.pixels));
}

/// Checks that `work` throws an `Error` whose message holds `cause`.
template <class Error = InputError, class Work>
void check_throws(Work work, std::string_view cause) {
    std::string message = "nothing was thrown";
    try {
        work();
    } catch (const Error& error) {
        message = error.what();
    }
    CHECK_MESSAGE(contains(message, cause), message);
}

inline void check_unreadable(std::string_view file, std::string_view cause) {
    check_throws([&] { load_bytes(file); }, cause);
}

/// Checks that `file` loads, and that it is refused as cut off wherever it is cut.
inline void check_every_cut(std::string_view file) {
    CHECK_NOTHROW(load_bytes(file));
    for (std::size_t size = 1; size < file.size(); ++size) {
        CAPTURE(size);
        check_unreadable(file.substr(0, size), "cut off");
    }
}

}  // namespace steps::test
