// One file of a model's folder, open for reading.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>

namespace language_model {

/// Throws steps::InputError: the file's path, then `problem`.
[[noreturn]] void refuse_file(const std::filesystem::path& path, std::string_view problem);

/// Throws the same for a file that ends after `size` bytes, which is too soon.
[[noreturn]] void refuse_as_cut_off(const std::filesystem::path& path, std::uint64_t size);

class ModelFile {
public:
    /// Refuses a file that is missing or empty, and what a wrong download leaves in its place.
    ModelFile(const std::filesystem::path& folder, std::string_view name);

    const std::filesystem::path& path() const { return path_; }
    std::uint64_t size() const { return size_; }

    /// Fills `bytes` from the position `offset`, or refuses the file as cut off.
    void read(std::uint64_t offset, std::span<char> bytes);

    /// The same for `count` bytes, as a string.
    std::string read(std::uint64_t offset, std::size_t count);

private:
    std::filesystem::path path_;
    std::uint64_t size_ = 0;
    std::ifstream file_;
};

}  // namespace language_model
