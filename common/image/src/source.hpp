// A picture file being read, and the refusals that all formats share.
#pragma once

#include <fstream>
#include <span>
#include <string>
#include <string_view>

#include <steps/image.hpp>

namespace steps::picture {

class Source {
public:
    /// Refuses anything but a readable file with something in it.
    Source(const std::filesystem::path& path, PixelCountCheck check);

    /// Throws InputError: the file's name, then `problem`.
    [[noreturn]] void refuse(std::string_view problem) const;
    [[noreturn]] void refuse_as_cut_off() const;
    [[noreturn]] void refuse_as_damaged(std::string_view detail) const;

    /// Refuses a header's size if it is empty, past the limit, or more than the caller wants.
    void check_size(std::uint64_t width, std::uint64_t height) const;

    /// Refuses a file that is too short to hold what its header promises, so that a few bytes
    /// cannot claim gigabytes of memory.
    void require_bytes(std::uint64_t count) const;

    /// Fills as much of `bytes` as the file allows, and returns how much that is.
    std::size_t read_some(std::span<std::uint8_t> bytes) noexcept;

    /// Fills all of `bytes`, or refuses the file.
    void read(std::span<std::uint8_t> bytes);

    /// The next byte, or refuses the file.
    std::uint8_t byte();

    /// The next byte without moving past it; EOF at the end.
    int peek();

    void seek(std::uint64_t offset);
    std::uint64_t bytes_left();

private:
    std::string name_;
    PixelCountCheck check_;
    std::uint64_t size_ = 0;
    std::ifstream file_;
};

/// What is wrong with a picture file of this size; empty if nothing is.
std::string size_problem(std::uint64_t width, std::uint64_t height);

/// A picture with room for its pixels but none yet, so that only decoded rows use real memory.
Image start_image(std::size_t width, std::size_t height, std::size_t channels);

/// Grows `image` to hold row `y`, and returns that row.
std::span<std::uint8_t> grow_to_row(Image& image, std::size_t y);

/// `value`, which runs from 0 to `maximum`, as the nearest value from 0 to 255.
constexpr std::uint8_t to_8_bits(std::uint64_t value, std::uint64_t maximum) {
    return static_cast<std::uint8_t>(maximum == 255 ? value
                                                    : (value * 255 + maximum / 2) / maximum);
}

}  // namespace steps::picture
