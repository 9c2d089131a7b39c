// One file of the cache: a signature, a length and a checksum, the key, and then the binary.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace program_binaries {

enum class State {
    missing,
    foreign,  ///< Not a file that this cache wrote. It must be left alone.
    damaged,  ///< Cut off or changed since it was written.
    stale,    ///< Whole, but for another key.
    fresh,
    refused,  ///< Fresh, and yet the driver would not take it.
    unused,   ///< Not looked for, since no key could show that an entry is still right.
};

struct Entry {
    State state;
    std::string binary;  ///< Empty unless it is fresh.
};

/// Looks at the file, and gives its binary only if it is whole and was made for `key`.
Entry read_entry(const std::filesystem::path& file, const std::string& key);

/// Replaces the file in one step. Throws as steps::replace_file() does.
void write_entry(const std::filesystem::path& file, const std::string& key,
                 std::string_view binary);

/// The CRC-32 of `bytes`.
std::uint32_t checksum(std::string_view bytes);

}  // namespace program_binaries
