#include "text_lines.hpp"

#include <cerrno>
#include <cstring>

#include <fmt/format.h>
#include <zlib.h>
#include <steps/error.hpp>
#include <steps/system.hpp>

#include "internal/text.hpp"

namespace sparse_matrix {
namespace {

constexpr std::size_t longest_line = 65'536;

/// zlib reads a file that is not compressed as it is.
gzFile open_file(const std::filesystem::path& path) {
#ifdef _WIN32
    return gzopen_w(path.c_str(), "rb");
#else
    return gzopen(path.c_str(), "rb");
#endif
}

}  // namespace

TextLines::TextLines(const std::filesystem::path& path)
    : name_{steps::to_text(path)}, file_{open_file(path), gzclose} {
    if (!file_) {
        refuse_file(fmt::format("cannot open the file: {}", std::strerror(errno)));
    }
}

int TextLines::next_byte() {
    const int byte = gzgetc(file_.get());
    if (byte < 0) {
        int code = Z_OK;
        gzerror(file_.get(), &code);
        if (code == Z_ERRNO) {
            refuse_file(fmt::format("cannot read the file: {}", std::strerror(errno)));
        }
        if (code != Z_OK) {
            refuse_file("the gzip data is damaged or ends too early. Download the file again.");
        }
    }
    return byte;
}

bool TextLines::read(std::string& line) {
    line.clear();
    int byte = next_byte();
    if (byte == '\n' && after_return_) {
        byte = next_byte();
    }
    if (byte < 0) {
        return false;
    }
    ++number_;
    for (; byte >= 0 && byte != '\n' && byte != '\r'; byte = next_byte()) {
        if (byte < ' ' && byte != '\t') {
            refuse_line(
                "this is not plain text. If the file is a .zip, .tar, .bz2 or .xz archive, unpack "
                "it first. If it is UTF-16 text or a spreadsheet, save it as CSV in UTF-8.");
        }
        if (line.size() == longest_line) {
            refuse_line(fmt::format("the line is longer than the limit of {} bytes", longest_line));
        }
        line.push_back(static_cast<char>(byte));
    }
    after_return_ = byte == '\r';
    steps::remove_byte_order_mark(line);
    return true;
}

void TextLines::refuse_line(std::string_view reason) const {
    throw steps::InputError{fmt::format("{}, line {}: {}", name_, number_, reason)};
}

void TextLines::refuse_file(std::string_view reason) const {
    throw steps::InputError{fmt::format("{}: {}", name_, reason)};
}

}  // namespace sparse_matrix
