// Files and folders for tests.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace steps::test {

/// The root of the checkout.
std::filesystem::path source_dir();

/// The root of the build folder.
std::filesystem::path build_dir();

/// A file's bytes. Throws if it cannot be read.
std::string read_file(const std::filesystem::path& path);

/// Replaces a file's bytes.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// A new, empty folder with a space in its name, removed along with this object.
class ScratchDir {
public:
    ScratchDir();
    ~ScratchDir();
    ScratchDir(const ScratchDir&) = delete;
    ScratchDir& operator=(const ScratchDir&) = delete;

    const std::filesystem::path& path() const { return path_; }

    /// The folder's path, or that of a file in it, as text for a command line.
    std::string text(std::string_view name = "") const;

private:
    std::filesystem::path path_;
};

/// A copy of kernels/ to break on purpose. Pass `text()` to `--kernel-dir`.
class KernelCopy : public ScratchDir {
public:
    KernelCopy();

    /// Replaces every `from` in `file`, such as "03_matrix_add/matrix_add.cl".
    /// Throws if there is none, so that a test cannot go stale.
    void replace(std::string_view file, std::string_view from, std::string_view to) const;
};

}  // namespace steps::test
