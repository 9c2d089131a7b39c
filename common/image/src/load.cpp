// Tells a file's format from its first bytes.
#include <array>

#include <fmt/format.h>
#include <steps/progress.hpp>

#include "codecs.hpp"

namespace steps {
namespace {

using namespace std::string_view_literals;
using namespace picture;

struct Format {
    std::string_view name;
    std::string_view signature;  // A ? stands for any byte.
    Image (*read)(Source&) = nullptr;
};

// The formats with no reader are here so that a refusal can name them.
constexpr Format formats[] = {
    {"PNG", "\x89PNG", read_png},
    {"JPEG", "\xFF\xD8\xFF", read_jpeg},
    {"BMP", "BM??????????????\0\0"sv, read_bmp},
    {"PNM", "P1", read_pnm},
    {"PNM", "P2", read_pnm},
    {"PNM", "P3", read_pnm},
    {"PNM", "P4", read_pnm},
    {"PNM", "P5", read_pnm},
    {"PNM", "P6", read_pnm},
    {"PAM", "P7\n"},
    {"WebP", "RIFF????WEBP"},
    {"AVIF", "????ftypavi"},
    {"HEIC", "????ftyphe"},
    {"HEIC", "????ftypm?f1"},
    {"a video or a camera's raw format", "????ftyp"},
    {"GIF", "GIF8"},
    {"TIFF or a camera's raw format", "II*\0"sv},
    {"TIFF or a camera's raw format", "MM\0*"sv},
    {"JPEG XL", "\xFF\x0A"},
    {"JPEG XL", "????JXL "},
    {"JPEG 2000", "????jP  "},
    {"Photoshop", "8BPS"},
    {"PDF", "%PDF"},
    {"SVG or a web page", "<"},
};

/// True if `head` and `signature` agree as far as the shorter one goes.
bool agrees(std::span<const std::uint8_t> head, std::string_view signature) {
    for (std::size_t i = 0; i < head.size() && i < signature.size(); ++i) {
        if (signature[i] != '?' && static_cast<std::uint8_t>(signature[i]) != head[i]) {
            return false;
        }
    }
    return true;
}

}  // namespace

Image load_image(const std::filesystem::path& path, const PixelCountCheck& check) {
    const Progress progress{"Reading the picture"};
    Source source{path, check};
    std::array<std::uint8_t, 32> buffer{};
    const std::span head{buffer.data(), source.read_some(buffer)};
    source.seek(0);

    for (const Format& format : formats) {
        if (!agrees(head, format.signature)) {
            continue;
        }
        if (format.read != nullptr) {
            return format.read(source);
        }
        if (head.size() >= format.signature.size()) {
            source.refuse(
                fmt::format("it is {}; convert it to PNG, JPEG, BMP or PNM", format.name));
        }
    }
    source.refuse("it is not a PNG, JPEG, BMP or PNM picture");
}

}  // namespace steps
