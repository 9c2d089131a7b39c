// PNG, through libpng. It reports an error by a long jump, which runs no destructors, so every
// call that can fail is made inside succeeds(), by a lambda that owns nothing.
#include <array>
#include <csetjmp>
#include <cstdio>
#include <new>

#include <png.h>
#include <steps/error.hpp>

#include "codecs.hpp"
#include "orientation.hpp"

namespace steps::picture {
namespace {

using Message = std::array<char, 200>;

[[noreturn]] void on_error(png_structp png, png_const_charp text) {
    Message& message = *static_cast<Message*>(png_get_error_ptr(png));
    std::snprintf(message.data(), message.size(), "%s", text);
    png_longjmp(png, 1);
}

/// Warnings are about metadata, except that a wrong checksum after the last row is only a warning.
void on_warning(png_structp png, png_const_charp text) {
    if (std::string_view{text}.ends_with("IDAT: incorrect data check")) {
        on_error(png, text);
    }
}

/// Runs `calls`, and returns false if libpng reported an error.
template <class Calls>
bool succeeds(png_structp png, Calls calls) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    calls();
    return true;
}

class PngReader {
public:
    explicit PngReader(Source& source) : source_{source} {}
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;

    Image read() {
        if (info_ == nullptr) {
            throw std::bad_alloc{};
        }
        guarded([&] { read_header(); });
        const std::size_t width = png_get_image_width(png_, info_);
        const std::size_t height = png_get_image_height(png_, info_);
        source_.check_size(width, height);
        constexpr std::uint64_t best_deflate_ratio = 1032;
        source_.require_bytes(png_get_rowbytes(png_, info_) * height / best_deflate_ratio);

        int passes = 1;
        guarded([&] {
            png_set_expand(png_);  // Palettes, 1 to 4 bits and transparent colours become channels.
            png_set_scale_16(png_);
            passes = png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
        });
        Image image = start_image(width, height, png_get_channels(png_, info_));
        guarded([&] {
            for (int pass = 0; pass < passes; ++pass) {
                for (std::size_t y = 0; y < height; ++y) {
                    png_read_row(png_, grow_to_row(image, y).data(), nullptr);
                }
            }
            png_read_end(png_, info_);
        });
        image.colour_profile = colour_profile();
        return turn_upright(std::move(image), orientation());
    }

private:
    template <class Calls>
    void guarded(Calls calls) {
        if (succeeds(png_, calls)) {
            return;
        }
        if (cut_off_) {
            source_.refuse_as_cut_off();
        }
        source_.refuse_as_damaged(message_.data());
    }

    static void supply(png_structp png, png_bytep bytes, std::size_t count) {
        PngReader& reader = *static_cast<PngReader*>(png_get_io_ptr(png));
        if (reader.source_.read_some({bytes, count}) != count) {
            reader.cut_off_ = true;
            png_error(png, "cut off");
        }
    }

    void read_header() {
        png_set_read_fn(png_, this, supply);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // check_size() has ours.
        png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
        // Of the optional chunks, unpack only the two that are used.
        static constexpr png_byte wanted[] = "eXIf\0iCCP";
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, wanted, 2);
        png_read_info(png_, info_);
    }

    std::vector<std::uint8_t> colour_profile() const {
        png_charp name = nullptr;
        int compression = 0;
        png_bytep profile = nullptr;
        png_uint_32 size = 0;
        png_get_iCCP(png_, info_, &name, &compression, &profile, &size);
        return {profile, profile + size};
    }

    unsigned orientation() const {
        png_uint_32 size = 0;
        png_bytep exif = nullptr;
        png_get_eXIf_1(png_, info_, &size, &exif);
        return exif_orientation({exif, size});
    }

    Source& source_;
    bool cut_off_ = false;
    Message message_{};
    png_structp png_ =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &message_, on_error, on_warning);
    png_infop info_ = png_create_info_struct(png_);
};

class Writer {
public:
    Writer() = default;
    ~Writer() { png_destroy_write_struct(&png_, &info_); }
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;

    std::string encode(const Image& image) {
        if (info_ == nullptr) {
            throw std::bad_alloc{};
        }
        if (!succeeds(png_, [&] { write(image); })) {
            throw EnvironmentError{std::string{"cannot encode a PNG file: "} + message_.data()};
        }
        return std::move(bytes_);
    }

private:
    static void collect(png_structp png, png_bytep bytes, std::size_t count) {
        try {
            static_cast<std::string*>(png_get_io_ptr(png))
                ->append(reinterpret_cast<const char*>(bytes), count);
            return;
        } catch (const std::bad_alloc&) {  // An exception must not pass through C code.
        }
        png_error(png, "the host ran out of memory");
    }

    void write(const Image& image) {
        constexpr int types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                 PNG_COLOR_TYPE_RGB_ALPHA};
        png_set_write_fn(png_, &bytes_, collect, [](png_structp) {});
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_set_compression_level(png_, 3);  // On photos, higher levels cost much and gain little.
        png_set_IHDR(png_, info_, static_cast<png_uint_32>(image.width),
                     static_cast<png_uint_32>(image.height), 8, types[image.channels - 1],
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        if (!image.colour_profile.empty()) {
            png_set_benign_errors(png_, 1);  // A profile that libpng faults is left out.
            png_set_iCCP(png_, info_, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                         image.colour_profile.data(),
                         static_cast<png_uint_32>(image.colour_profile.size()));
        }
        png_write_info(png_, info_);
        for (std::size_t y = 0; y < image.height; ++y) {
            png_write_row(png_, &image.pixels[y * image.width * image.channels]);
        }
        png_write_end(png_, nullptr);
    }

    std::string bytes_;
    Message message_{};
    png_structp png_ =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, &message_, on_error, on_warning);
    png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Image read_png(Source& source) {
    return PngReader{source}.read();
}

std::string encode_png(const Image& image) {
    return Writer{}.encode(image);
}

}  // namespace steps::picture
