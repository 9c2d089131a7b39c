#include "entry.hpp"

#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <iterator>

#include <fmt/format.h>

#include "internal/replace_file.hpp"

namespace program_binaries {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view signature = "OpenCL Steps program binary\n";

/// The line after the signature. It always has the same length.
std::string seal_of(std::string_view contents) {
    return fmt::format("{:016x} {:08x}\n", contents.size(), checksum(contents));
}

/// The key with its length in front, so that no key can be the start of another.
std::string framed(const std::string& key) {
    return fmt::format("{}\n{}", key.size(), key);
}

// [begin examine]
/// `sealed` is the file after its signature: the seal, then the key, then the binary.
Entry examine(std::string_view sealed, const std::string& key) {
    const std::string_view contents = sealed.substr(std::min(seal_of("").size(), sealed.size()));
    if (!sealed.starts_with(seal_of(contents))) {
        return {State::damaged};
    }
    const std::string start = framed(key);
    if (!contents.starts_with(start)) {
        return {State::stale};
    }
    return {State::fresh, std::string{contents.substr(start.size())}};
}
// [end examine]

}  // namespace

Entry read_entry(const fs::path& file, const std::string& key) {
    std::error_code error;
    const fs::file_type type = fs::symlink_status(file, error).type();
    if (type == fs::file_type::not_found) {
        return {State::missing};
    }
    std::ifstream stream;
    if (type == fs::file_type::regular) {  // The cache makes no links, folders or pipes.
        stream.open(file, std::ios::binary);
    }
    std::string start(signature.size(), '\0');
    stream.read(start.data(), std::ssize(start));
    start.resize(static_cast<std::size_t>(stream.gcount()));
    // A file can be cut off even within its signature.
    if (!stream.is_open() || !signature.starts_with(start)) {
        return {State::foreign};
    }
    return examine(std::string{std::istreambuf_iterator<char>{stream}, {}}, key);
}

void write_entry(const fs::path& file, const std::string& key, std::string_view binary) {
    const std::string contents = framed(key) + std::string{binary};
    steps::replace_file(file, std::string{signature} + seal_of(contents) + contents);
}

std::uint32_t checksum(std::string_view bytes) {
    const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
    return static_cast<std::uint32_t>(crc32_z(0, data, bytes.size()));
}

}  // namespace program_binaries
