#include "checker/workspace.hpp"

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include <fmt/format.h>
#include <steps/error.hpp>

namespace exercises {
namespace {

std::optional<std::string> text_if_readable(const fs::path& path) {
    try {
        return read_text(path);
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

Saved read_saved(const fs::path& path) {
    return {fs::last_write_time(path), read_text(path)};
}

/// Copies `file` to the first free name of file.1.bak, file.2.bak, ...
fs::path back_up(const fs::path& file) {
    for (int number = 1;; ++number) {
        fs::path backup = file.string() + '.' + std::to_string(number) + ".bak";
        if (!fs::exists(backup) && fs::copy_file(file, backup, fs::copy_options::skip_existing)) {
            return backup;
        }
    }
}

}  // namespace

Workspace::Workspace(const fs::path& folder) : folder_{fs::absolute(folder)} {
    std::error_code error;
    fs::path existing = folder_;
    while (!fs::exists(existing, error) && existing.has_relative_path()) {
        existing = existing.parent_path();
    }
    if (!fs::is_directory(existing, error)) {
        throw steps::InputError{
            fmt::format("the workspace must be a folder, and \"{}\" is a file. To check one file, "
                        "use `check NAME --file PATH`",
                        shown(existing))};
    }
}

fs::path Workspace::picture(const std::string& chapter) const {
    fs::create_directories(folder_);
    return folder_ / (chapter + ".png");
}

Saved Workspace::open(const Exercise& exercise) const {
    if (!fs::exists(file(exercise))) {
        write_text(file(exercise), exercise.starter());
    }
    return read_saved(file(exercise));
}

std::optional<Saved> Workspace::peek(const Exercise& exercise) const {
    try {
        return read_saved(file(exercise));
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

std::string Workspace::why_unreadable(const Exercise& exercise) const {
    try {
        if (fs::exists(file(exercise))) {
            read_text(file(exercise));
        }
        return "";
    } catch (const std::runtime_error& error) {
        return error.what();
    }
}

std::optional<fs::path> Workspace::reset(const Exercise& exercise) const {
    std::optional<fs::path> backup;
    if (fs::exists(file(exercise)) && text_if_readable(file(exercise)) != exercise.starter()) {
        backup = back_up(file(exercise));
    }
    write_text(file(exercise), exercise.starter());
    fs::remove(progress(exercise, ".solved"));
    fs::remove(progress(exercise, ".hints"));
    return backup;
}

bool Workspace::is_solved(const Exercise& exercise) const {
    const std::optional<std::string> passed = text_if_readable(progress(exercise, ".solved"));
    return passed && passed == text_if_readable(file(exercise));
}

void Workspace::record(const Exercise& exercise, const std::string& text, bool solved) const {
    if (solved) {
        write_text(progress(exercise, ".solved"), text);
    } else if (text_if_readable(progress(exercise, ".solved")) == text) {
        fs::remove(progress(exercise, ".solved"));  // It passed once, under fewer checks.
    }
}

std::size_t Workspace::take_hint(const Exercise& exercise, std::size_t total) const {
    std::size_t count = 0;
    std::ifstream{progress(exercise, ".hints")} >> count;
    count = std::min(count, total - 1) + 1;
    write_text(progress(exercise, ".hints"), std::to_string(count));
    return count;
}

fs::path Workspace::file(const Exercise& exercise) const {
    return folder_ / (exercise.name + exercise.extension());
}

fs::path Workspace::progress(const Exercise& exercise, const char* kind) const {
    return folder_ / ".progress" / (exercise.name + kind);
}

}  // namespace exercises
