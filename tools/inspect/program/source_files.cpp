#include "inspect/program/source_files.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include <steps/error.hpp>

#include "support/files.hpp"

namespace inspect {
namespace {

namespace fs = std::filesystem;

using Extensions = std::set<std::string>;

/// For each starting point, so that a run in a home folder does not search all of it.
constexpr std::size_t most_entries = 20'000;
constexpr std::size_t most_files = 1'000;

bool is_worth_entering(const fs::directory_entry& entry) {
    std::error_code error;
    const std::string name = entry.path().filename().string();
    return entry.is_directory(error) && !entry.is_symlink(error) && !name.starts_with('.') &&
           name != "node_modules" && name != "CMakeFiles";
}

/// The nearest first, and otherwise by name.
std::vector<fs::path> files_below(const fs::path& root, const Extensions& extensions) {
    std::error_code error;
    if (fs::is_regular_file(root, error)) {
        return {root};
    }
    std::vector<fs::path> files;
    std::size_t seen = 0;
    for (std::deque<fs::path> open{root}; !open.empty() && files.size() < most_files;
         open.pop_front()) {
        std::set<fs::directory_entry> entries;
        for (fs::directory_iterator entry{open.front(), error};
             entry != fs::directory_iterator{} && ++seen < most_entries; entry.increment(error)) {
            entries.insert(*entry);
        }
        for (const fs::directory_entry& entry : entries) {
            if (extensions.contains(entry.path().extension().string())) {
                files.push_back(entry.path());
            } else if (is_worth_entering(entry)) {
                open.push_back(entry.path());
            }
        }
    }
    return files;
}

std::vector<fs::path> starting_points(const std::vector<std::string>& command) {
    std::vector<fs::path> points;
    for (auto word = command.begin() + 1; word != command.end(); ++word) {
        const bool is_option = word->starts_with('-');
        points.emplace_back(is_option ? word->substr(word->find('=') + 1) : *word);
    }
    std::error_code error;
    const fs::path folder = fs::canonical(command.front(), error).parent_path();
    if (fs::equivalent(folder, STEPS_PROGRAM_DIR, error)) {
        points.emplace_back(STEPS_KERNEL_DIR);  // A chapter, whatever copies the reader has made.
    }
    points.insert(points.end(), {".", folder, folder.parent_path(), STEPS_KERNEL_DIR});
    return points;
}

void read_into(std::vector<SourceFile>& files, const fs::path& path) {
    try {
        files.push_back(
            {tools::shown(fs::absolute(path).lexically_normal()), tools::read_text(path)});
    } catch (const steps::InputError&) {
        return;  // It cannot be read, or is too large to be a kernel.
    }
}

}  // namespace

std::vector<Kernel> locate_on_disk(const std::vector<Profile>& profiles,
                                   const std::vector<std::string>& command) {
    const Extensions kernel_code{".cl", ".ocl", ".clh"};
    const Extensions host_code{".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".py", ".rs"};
    std::vector<SourceFile> files;
    std::vector<Kernel> kernels;
    for (const Extensions& extensions : {kernel_code, host_code}) {
        for (const fs::path& point : starting_points(command)) {
            for (const fs::path& path : files_below(point, extensions)) {
                read_into(files, path);
            }
            kernels = locate(profiles, files);
            if (std::all_of(kernels.begin(), kernels.end(),
                            [](const Kernel& kernel) { return kernel.source.is_complete(); })) {
                return kernels;
            }
        }
    }
    return kernels;
}

}  // namespace inspect
