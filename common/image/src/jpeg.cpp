// JPEG, through libjpeg. Its error handler must not return, so it makes a long jump, which runs no
// destructors: every call that can fail is made inside guarded(), by a lambda that owns nothing.
#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <new>

#include <jpeglib.h>

#include <jerror.h>

#include "codecs.hpp"
#include "orientation.hpp"

namespace steps::picture {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr int profile_marker = JPEG_APP0 + 2;

/// Turns inks into light. Adobe's programs store each ink inverted, and mark the file.
void cmyk_to_rgb(std::span<const std::uint8_t> inks, bool inverted, std::span<std::uint8_t> rgb) {
    const auto light = [&](std::size_t i) { return inverted ? inks[i] : 255U - inks[i]; };
    for (std::size_t x = 0; x < rgb.size() / 3; ++x) {
        for (std::size_t c = 0; c < 3; ++c) {
            rgb[3 * x + c] = to_8_bits(light(4 * x + c) * light(4 * x + 3), 255 * 255);
        }
    }
}

class JpegReader {
public:
    explicit JpegReader(Source& source) : source_{source} {
        jpeg_.client_data = this;
        jpeg_.err = jpeg_std_error(&errors_);
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        input_.init_source = input_.term_source = [](j_decompress_ptr) {};
        input_.fill_input_buffer = refill;
        input_.skip_input_data = skip;
        input_.resync_to_restart = jpeg_resync_to_restart;
    }
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;

    Image read() {
        guarded([&] {
            jpeg_create_decompress(&jpeg_);
            jpeg_.src = &input_;
            jpeg_save_markers(&jpeg_, exif_marker, 0xFFFF);
            jpeg_save_markers(&jpeg_, profile_marker, 0xFFFF);
            jpeg_read_header(&jpeg_, TRUE);
        });
        source_.check_size(jpeg_.image_width, jpeg_.image_height);
        if (jpeg_.arith_code == FALSE) {  // Huffman codes spend a bit or more on each 8 x 8 block.
            const jpeg_component_info& first = jpeg_.comp_info[0];
            source_.require_bytes(std::uint64_t{first.width_in_blocks} * first.height_in_blocks /
                                  8);
        }
        if (jpeg_.out_color_space == JCS_UNKNOWN) {
            source_.refuse("it is a JPEG that is neither grey, colour nor CMYK");
        }

        const unsigned turn = orientation();  // The markers are freed when decoding ends.
        Image image = start_image(jpeg_.image_width, jpeg_.image_height,
                                  jpeg_.out_color_space == JCS_GRAYSCALE ? 1 : 3);
        image.colour_profile = colour_profile();
        read_rows(image);
        return turn_upright(std::move(image), turn);
    }

private:
    bool is_cmyk() const { return jpeg_.out_color_space == JCS_CMYK; }

    void read_rows(Image& image) {
        std::vector<std::uint8_t> inks(is_cmyk() ? 4 * image.width : 0);
        guarded([&] {
            jpeg_start_decompress(&jpeg_);
            for (std::size_t y = 0; y < image.height; ++y) {
                const std::span<std::uint8_t> row = grow_to_row(image, y);
                JSAMPROW target = is_cmyk() ? inks.data() : row.data();
                jpeg_read_scanlines(&jpeg_, &target, 1);
                if (is_cmyk()) {
                    cmyk_to_rgb(inks, jpeg_.saw_Adobe_marker != FALSE, row);
                }
            }
            jpeg_finish_decompress(&jpeg_);
        });
    }

    unsigned orientation() const {
        constexpr std::string_view label{"Exif\0\0", 6};
        for (auto* marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
            const std::span data{marker->data, marker->data_length};
            if (marker->marker == exif_marker && data.size() > label.size() &&
                std::equal(label.begin(), label.end(), data.begin())) {
                return exif_orientation(data.subspan(label.size()));
            }
        }
        return 1;
    }

    std::vector<std::uint8_t> colour_profile() {
        JOCTET* profile = nullptr;
        unsigned size = 0;
        if (!is_cmyk()) {  // A profile of inks says nothing about the RGB made from them.
            guarded([&] { jpeg_read_icc_profile(&jpeg_, &profile, &size); });
        }
        const std::unique_ptr<JOCTET, void (*)(void*)> owner{profile, std::free};
        return {profile, profile + size};
    }

    template <class Calls>
    void guarded(Calls calls) {
        if (setjmp(jump_) != 0) {
            refuse();
        }
        calls();
    }

    [[noreturn]] void refuse() {
        std::array<char, JMSG_LENGTH_MAX> text{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), text.data());
        switch (errors_.msg_code) {
            case JERR_OUT_OF_MEMORY:
                throw std::bad_alloc{};
            case JERR_INPUT_EOF:
                source_.refuse_as_cut_off();
            case JERR_IMAGE_TOO_BIG:
                source_.refuse("it is past the limit of 65500 pixels on a side of a JPEG");
            case JERR_BAD_PRECISION:
            case JERR_SOF_UNSUPPORTED:
                source_.refuse("it is a lossless or 12-bit JPEG; convert it to PNG");
            default:
                source_.refuse_as_damaged(text.data());
        }
    }

    template <class Jpeg>
    static JpegReader& reader_of(Jpeg* jpeg) {
        return *static_cast<JpegReader*>(jpeg->client_data);
    }

    [[noreturn]] static void on_error(j_common_ptr jpeg) { std::longjmp(reader_of(jpeg).jump_, 1); }

    /// After most warnings libjpeg makes up the missing pixels, so they count as errors here.
    static void on_message(j_common_ptr jpeg, int level) {
        if (level < 0 && !reader_of(jpeg).warning_is_harmless()) {
            on_error(jpeg);
        }
    }

    bool warning_is_harmless() const {
        const int code = errors_.msg_code;
        if (code == JWRN_EXTRANEOUS_DATA) {
            // Bytes left over after pixel data mean that the decoder lost its place, unless they
            // are the zeros with which some cameras pad it.
            const std::span used{buffer_.data(), input_.next_input_byte};
            const auto count = static_cast<std::size_t>(errors_.msg_parm.i[0]);
            return jpeg_.input_scan_number == 0 ||
                   std::ranges::all_of(used.last(std::min(count, used.size())),
                                       [](JOCTET byte) { return byte == 0; });
        }
        return code == JWRN_JFIF_MAJOR || code == JWRN_NOT_SEQUENTIAL || code == JWRN_BOGUS_ICC;
    }

    static boolean refill(j_decompress_ptr jpeg) {
        JpegReader& reader = reader_of(jpeg);
        reader.input_.next_input_byte = reader.buffer_.data();
        reader.input_.bytes_in_buffer = reader.source_.read_some(reader.buffer_);
        if (reader.input_.bytes_in_buffer == 0) {
            ERREXIT(jpeg, JERR_INPUT_EOF);
        }
        return TRUE;
    }

    static void skip(j_decompress_ptr jpeg, long count) {
        for (; count > 0; --count) {
            if (jpeg->src->bytes_in_buffer == 0) {
                refill(jpeg);
            }
            ++jpeg->src->next_input_byte;
            --jpeg->src->bytes_in_buffer;
        }
    }

    Source& source_;
    std::vector<JOCTET> buffer_ = std::vector<JOCTET>(64 * 1024);
    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_source_mgr input_{};
    std::jmp_buf jump_{};
};

}  // namespace

Image read_jpeg(Source& source) {
    return JpegReader{source}.read();
}

}  // namespace steps::picture
