#include "support/files.hpp"

#include <fstream>
#include <iterator>
#include <random>
#include <sstream>

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/system.hpp>

#include "internal/replace_file.hpp"
#include "internal/text.hpp"

namespace tools {
namespace {

constexpr std::uintmax_t largest_file = 1024 * 1024;
constexpr std::size_t longest_line = 400;

std::string unique_suffix() {
    return fmt::format("{:08x}", std::random_device{}());
}

}  // namespace

std::string read_text(const fs::path& path) {
    std::error_code error;
    if (!fs::is_regular_file(path, error)) {
        throw steps::InputError{fmt::format("there is no file \"{}\"", shown(path))};
    }
    if (fs::file_size(path, error) > largest_file) {
        throw steps::InputError{fmt::format("{} is past the limit of 1 MiB", shown(path))};
    }
    std::ifstream file{path, std::ios::binary};
    if (!file) {
        throw steps::InputError{fmt::format("cannot read {}", shown(path))};
    }
    std::string text{std::istreambuf_iterator<char>{file}, {}};
    std::erase(text, '\r');
    steps::remove_byte_order_mark(text);
    return text;
}

void write_text(const fs::path& path, std::string_view text) {
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    if (error) {
        throw steps::EnvironmentError{
            fmt::format("cannot write {}: {}", shown(path), error.message())};
    }
    try {
        steps::replace_file(path, text);
    } catch (const steps::InputError& refusal) {
        // The name is ours, so the user is not at fault.
        throw steps::EnvironmentError{refusal.what()};
    }
}

std::string shown(const fs::path& path) {
    std::error_code error;
    const fs::path relative = path.lexically_relative(fs::current_path(error));
    return (relative.empty() || *relative.begin() == ".." ? path : relative).string();
}

std::string trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\n");
    if (first == std::string_view::npos) {
        return "";
    }
    return std::string{text.substr(first, text.find_last_not_of(" \t\n") + 1 - first)};
}

std::vector<std::string> lines_of(const std::string& text) {
    std::istringstream stream{text};
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

std::string excerpt(const std::string& text, std::size_t count) {
    const std::vector<std::string> lines =
        lines_of(text.substr(0, text.find_last_not_of('\n') + 1));
    std::string result;
    for (std::size_t i = 0; i < lines.size() && i < count; ++i) {
        result += "    " + lines[i].substr(0, longest_line) + '\n';
    }
    return lines.size() > count ? result + "    (and more)\n" : result;
}

ScratchDir::ScratchDir() {
    std::error_code error;
    const fs::path parent = fs::temp_directory_path(error);
    while (!error && path_.empty()) {
        const fs::path path = fs::absolute(parent) / ("steps-" + unique_suffix());
        path_ = fs::create_directory(path, error) ? path : fs::path{};
    }
    if (error) {
        const std::string named = steps::environment_variable("TMPDIR");
        throw steps::EnvironmentError{
            fmt::format("cannot keep temporary files in {}: {}. Set TMPDIR to a folder that "
                        "exists, and that you can write to.",
                        named.empty() ? "/tmp" : named, error.message())};
    }
    fs::permissions(path_, fs::perms::owner_all);
}

ScratchDir::~ScratchDir() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace tools
