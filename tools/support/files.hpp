// Reading and writing the tools' files, and cutting their text into lines.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tools {

namespace fs = std::filesystem;

/// A file's text, with plain line ends and no byte order mark.
/// Throws InputError if it cannot be read, or is larger than 1 MiB.
std::string read_text(const fs::path& path);

/// Replaces a file's text, whole or not at all, and makes its folder if need be.
void write_text(const fs::path& path, std::string_view text);

/// `path` for a message: relative if it lies under the current folder.
std::string shown(const fs::path& path);

/// `text` without the white space at its ends.
std::string trimmed(std::string_view text);

/// The lines of `text`, without their line ends.
std::vector<std::string> lines_of(const std::string& text);

/// The first `count` lines of `text`, indented and cut to a readable width.
std::string excerpt(const std::string& text, std::size_t count);

/// A new, empty folder, removed along with this object.
class ScratchDir {
public:
    ScratchDir();
    ~ScratchDir();
    ScratchDir(const ScratchDir&) = delete;
    ScratchDir& operator=(const ScratchDir&) = delete;

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

}  // namespace tools
