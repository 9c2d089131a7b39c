#include "source.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/system.hpp>

namespace steps::picture {

namespace fs = std::filesystem;

Source::Source(const fs::path& path, PixelCountCheck check)
    : name_{to_text(path)}, check_{std::move(check)} {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
        refuse("there is no such file");
    }
    if (error) {
        refuse(error.message());
    }
    if (!fs::is_regular_file(status)) {  // Opening a pipe could wait for ever.
        refuse(fs::is_directory(status) ? "it is a folder"
                                        : "it is a device or a pipe, not a file");
    }
    file_.open(path, std::ios::binary);
    if (!file_) {
        refuse(std::generic_category().message(errno));
    }
    size_ = fs::file_size(path);
    if (size_ == 0) {
        refuse("the file is empty");
    }
}

void Source::refuse(std::string_view problem) const {
    throw InputError{fmt::format("cannot read '{}': {}", name_, problem)};
}

void Source::refuse_as_cut_off() const {
    refuse(
        fmt::format("the file is cut off: it ends after {} bytes, before the picture does", size_));
}

void Source::refuse_as_damaged(std::string_view detail) const {
    refuse(fmt::format("the file is damaged ({})", detail));
}

void Source::check_size(std::uint64_t width, std::uint64_t height) const {
    if (const std::string problem = size_problem(width, height); !problem.empty()) {
        refuse(problem);
    }
    if (check_) {
        check_(width * height);
    }
}

void Source::require_bytes(std::uint64_t count) const {
    if (size_ < count) {
        refuse_as_cut_off();
    }
}

std::size_t Source::read_some(std::span<std::uint8_t> bytes) noexcept {
    file_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    return static_cast<std::size_t>(file_.gcount());
}

void Source::read(std::span<std::uint8_t> bytes) {
    if (read_some(bytes) != bytes.size()) {
        refuse_as_cut_off();
    }
}

std::uint8_t Source::byte() {
    const int next = file_.rdbuf()->sbumpc();
    if (next == EOF) {
        refuse_as_cut_off();
    }
    return static_cast<std::uint8_t>(next);
}

int Source::peek() {
    return file_.rdbuf()->sgetc();
}

void Source::seek(std::uint64_t offset) {
    require_bytes(offset);
    file_.clear();
    file_.seekg(static_cast<std::streamoff>(offset));
}

std::uint64_t Source::bytes_left() {
    return size_ - static_cast<std::uint64_t>(file_.tellg());
}

std::string size_problem(std::uint64_t width, std::uint64_t height) {
    if (width == 0 || height == 0 || width > max_pixels / height) {
        return fmt::format("{} x {} is outside the limit of 1 to {} pixels in a picture file",
                           width, height, max_pixels);
    }
    return "";
}

Image start_image(std::size_t width, std::size_t height, std::size_t channels) {
    Image image{width, height, channels};
    image.pixels.reserve(width * height * channels);
    return image;
}

std::span<std::uint8_t> grow_to_row(Image& image, std::size_t y) {
    const std::size_t row_bytes = image.width * image.channels;
    image.pixels.resize(std::max(image.pixels.size(), (y + 1) * row_bytes));
    return std::span{image.pixels}.subspan(y * row_bytes, row_bytes);
}

}  // namespace steps::picture
