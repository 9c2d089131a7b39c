#include "support/files.hpp"

#include <fstream>
#include <iterator>
#include <random>
#include <stdexcept>

#include <steps/system.hpp>

namespace steps::test {

namespace fs = std::filesystem;

fs::path source_dir() {
    return to_path(STEPS_SOURCE_DIR);
}

fs::path build_dir() {
    return to_path(STEPS_BUILD_DIR);
}

std::string read_file(const fs::path& path) {
    std::ifstream file{path, std::ios::binary};
    if (!file) {
        throw std::runtime_error{"cannot read " + to_text(path)};
    }
    return {std::istreambuf_iterator<char>{file}, {}};
}

void write_file(const fs::path& path, std::string_view bytes) {
    std::ofstream file{path, std::ios::binary};
    if (!(file << bytes << std::flush)) {
        throw std::runtime_error{"cannot write " + to_text(path)};
    }
}

ScratchDir::ScratchDir() {
    std::random_device random;
    do {
        path_ = fs::temp_directory_path() / ("steps test " + std::to_string(random()));
    } while (!fs::create_directory(path_));
}

ScratchDir::~ScratchDir() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string ScratchDir::text(std::string_view name) const {
    return to_text(name.empty() ? path_ : path_ / to_path(name));
}

KernelCopy::KernelCopy() {
    fs::copy(source_dir() / "kernels", path(), fs::copy_options::recursive);
}

void KernelCopy::replace(std::string_view file, std::string_view from, std::string_view to) const {
    std::string source = read_file(path() / file);
    std::size_t at = source.find(from);
    if (at == std::string::npos) {
        throw std::runtime_error{std::string{file} + " does not hold: " + std::string{from}};
    }
    for (; at != std::string::npos; at = source.find(from, at + to.size())) {
        source.replace(at, from.size(), to);
    }
    write_file(path() / file, source);
}

}  // namespace steps::test
