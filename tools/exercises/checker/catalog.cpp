#include "checker/catalog.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include <fmt/format.h>
#include <steps/error.hpp>

namespace exercises {
namespace {

/// The folders in `parent` whose names start with a number, in the order of those numbers.
std::vector<fs::path> numbered_folders(const fs::path& parent) {
    std::vector<fs::path> folders;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator{parent, missing}) {
        const auto first = static_cast<unsigned char>(entry.path().filename().string().front());
        if (entry.is_directory() && std::isdigit(first) != 0) {
            folders.push_back(entry.path());
        }
    }
    std::sort(folders.begin(), folders.end(), [](const fs::path& a, const fs::path& b) {
        return std::pair{std::stoi(a.filename()), a} < std::pair{std::stoi(b.filename()), b};
    });
    return folders;
}

std::optional<steps::Feature> needed_feature(const std::string& task) {
    const std::string label = "Needs: ";
    for (const std::string& line : lines_of(task)) {
        if (line.starts_with(label)) {
            return steps::feature_named(line.substr(label.size(), line.find('.') - label.size()));
        }
    }
    return std::nullopt;
}

/// The folder's own solution, or for a stage kernels/NN_chapter/NN_name.cl.
fs::path find_solution(const fs::path& chapter, const fs::path& folder, const std::string& name) {
    for (const char* file : {"solution.cl", "solution.cpp"}) {
        if (fs::exists(folder / file)) {
            return folder / file;
        }
    }
    const fs::path kernels = chapter.parent_path().parent_path() / "kernels" / chapter.filename();
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator{kernels, missing}) {
        const std::string file = entry.path().filename().string();
        if (file.substr(file.find('_') + 1) == name + ".cl") {
            return entry.path();
        }
    }
    return folder / "solution.cl";  // Reading it says that it is missing.
}

Exercise load_exercise(const fs::path& chapter, const fs::path& folder) {
    const std::string numbered = folder.filename().string();
    const std::string name = numbered.substr(numbered.find('_') + 1);
    const std::string task = read_text(folder / "task.md");
    if (!task.starts_with("# ")) {
        throw steps::InputError{shown(folder / "task.md") + " must start with \"# Title\""};
    }
    return {.folder = folder,
            .solution_file = find_solution(chapter, folder, name),
            .chapter = chapter.filename().string(),
            .name = name,
            .title = task.substr(2, task.find('\n') - 2),
            .task = task,
            .is_host = fs::exists(folder / "starter.cpp"),
            .feature = needed_feature(task)};
}

}  // namespace

std::vector<std::string> Exercise::hints() const {
    std::vector<std::string> paragraphs(1);
    for (const std::string& line : lines_of(trimmed(read_text(folder / "hints.md")))) {
        if (line.empty()) {
            paragraphs.emplace_back();
        } else {
            paragraphs.back() += line + '\n';
        }
    }
    return paragraphs;
}

std::vector<Exercise> load_catalog(const fs::path& chapters_dir) {
    std::vector<Exercise> catalog;
    std::map<std::string, fs::path> folder_of;
    for (const fs::path& chapter : numbered_folders(chapters_dir)) {
        for (const fs::path& folder : numbered_folders(chapter / "exercises")) {
            catalog.push_back(load_exercise(chapter, folder));
            const auto [first, is_new] = folder_of.emplace(catalog.back().name, folder);
            if (!is_new) {
                throw steps::InputError{fmt::format("{} and {} have the same name",
                                                    shown(first->second), shown(folder))};
            }
        }
    }
    if (catalog.empty()) {
        throw steps::EnvironmentError{
            fmt::format("{} holds no exercise. If the checkout has moved, build it again",
                        shown(chapters_dir))};
    }
    return catalog;
}

const Exercise& find_exercise(const std::vector<Exercise>& catalog, const std::string& name) {
    std::string similar;
    for (const Exercise& exercise : catalog) {
        if (exercise.name == name || exercise.folder.filename() == name) {
            return exercise;
        }
        if (name.size() >= 3 && exercise.name.find(name.substr(0, 4)) != std::string::npos) {
            similar += (similar.empty() ? " Did you mean " : " or ") + exercise.name;
        }
    }
    throw steps::InputError{
        fmt::format("no exercise is called \"{}\".{} `exercises list` shows all the names.", name,
                    similar.empty() ? "" : similar + '?')};
}

}  // namespace exercises
