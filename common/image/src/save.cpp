#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/progress.hpp>
#include <steps/system.hpp>

#include "codecs.hpp"
#include "internal/replace_file.hpp"

namespace steps {
namespace {

namespace fs = std::filesystem;

bool has_png_extension(const fs::path& path) {
    return std::ranges::equal(to_text(path.extension()), std::string_view{".png"},
                              [](unsigned char a, char b) { return std::tolower(a) == b; });
}

}  // namespace

void check_output(const fs::path& path, std::size_t width, std::size_t height) {
    require_replaceable(path);
    const std::string problem = has_png_extension(path)
                                    ? picture::size_problem(width, height)
                                    : "only PNG is written, so the name must end in .png";
    if (!problem.empty()) {
        throw InputError{fmt::format("cannot write '{}': {}", to_text(path), problem)};
    }
}

void save_image(const fs::path& path, const Image& image) {
    check_output(path, image.width, image.height);
    if (image.channels < 1 || image.channels > 4 ||
        image.pixels.size() != image.width * image.height * image.channels) {
        throw std::invalid_argument{"save_image: the pixels do not match the picture's size"};
    }
    const Progress progress{"Writing the picture"};
    replace_file(path, picture::encode_png(image));
}

}  // namespace steps
