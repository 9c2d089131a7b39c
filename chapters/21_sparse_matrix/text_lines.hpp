// The lines of a text file, which may be compressed with gzip.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct gzFile_s;  // NOLINT(readability-identifier-naming): zlib's name.

namespace sparse_matrix {

class TextLines {
public:
    /// Throws steps::InputError if the file cannot be opened.
    explicit TextLines(const std::filesystem::path& path);

    /// Reads the next line without its ending, which is LF, CR LF or CR. Returns false at the end.
    /// Throws steps::InputError if the file is damaged, or is not text.
    bool read(std::string& line);

    /// Throws steps::InputError, with the file's name and the number of the last line read.
    [[noreturn]] void refuse_line(std::string_view reason) const;

    /// Throws steps::InputError, with the file's name.
    [[noreturn]] void refuse_file(std::string_view reason) const;

private:
    int next_byte();

    std::string name_;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
    std::size_t number_ = 0;
    bool after_return_ = false;
};

}  // namespace sparse_matrix
