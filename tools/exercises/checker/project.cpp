#include "checker/project.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <steps/error.hpp>

#include "support/foreground.hpp"

namespace exercises {
namespace {

/// A project is a chapter that has stages. Returns the first of them.
Exercise find_project(const std::vector<Exercise>& catalog, const std::string& name) {
    std::set<std::string> projects;
    for (const Exercise& exercise : catalog) {
        const std::string& chapter = exercise.chapter;
        if (!exercise.is_stage()) {
            continue;
        }
        if (chapter == name || chapter.starts_with(name + '_') || chapter.ends_with('_' + name)) {
            return exercise;
        }
        projects.insert(chapter);
    }
    throw steps::InputError{fmt::format("no project is called \"{}\". The projects: {}", name,
                                        fmt::join(projects, ", "))};
}

/// Links the learner's kernel for `stage` into `folder`, if they have started it, and says so. With
/// a link, unlike a copy, the program's messages name the file that the learner edits.
bool take_stage(const Workspace& workspace, const Exercise& stage, const fs::path& folder) {
    const fs::path file = workspace.file(stage);
    const std::string text = fs::exists(file) ? read_text(file) : stage.starter();
    if (text == stage.starter()) {
        fmt::print("  {:<18} the course's, since you have not started this stage\n", stage.name);
        return false;
    }
    fs::create_directories(folder / stage.chapter);
    fs::create_symlink(fs::absolute(file), folder / stage.chapter / stage.solution_file.filename());
    if (workspace.is_solved(stage)) {
        fmt::print("  {:<18} yours\n", stage.name);
    } else {
        fmt::print("  {0:<18} yours, which has not passed `exercises check {0}`\n", stage.name);
    }
    return true;
}

bool has_option(const std::vector<std::string>& options, const std::string& name) {
    return std::any_of(options.begin(), options.end(), [&](const std::string& word) {
        return word == name || word.starts_with(name + '=');
    });
}

/// A project may list its options in a file beside its stages. Otherwise it saves a picture.
std::vector<std::string> options_needed(const Exercise& stage, const Workspace& workspace) {
    const fs::path file = stage.folder.parent_path() / "project-options.txt";
    if (fs::exists(file)) {
        return lines_of(trimmed(read_text(file)));
    }
    return {"--output=" + shown(workspace.picture(stage.chapter))};
}

}  // namespace

int run_project(const Commands& commands, const std::string& name,
                const std::vector<std::string>& options) {
    const Exercise first_stage = find_project(commands.catalog, name);
    const std::string& chapter = first_stage.chapter;
    const fs::path program = fs::path{STEPS_PROGRAM_DIR} / chapter;
    if (!fs::exists(program)) {
        throw steps::EnvironmentError{fmt::format(
            "{} has not been built. `scripts/run {}` builds it", shown(program), chapter)};
    }
    if (has_option(options, "--kernel-dir")) {
        throw steps::InputError{"`project` takes its kernels from the workspace, not --kernel-dir"};
    }

    const ScratchDir kernels;
    std::size_t stages = 0;
    std::size_t yours = 0;
    fmt::print("The kernels of {}:\n", chapter);
    for (const Exercise& exercise : commands.catalog) {
        if (exercise.chapter == chapter && exercise.is_stage()) {
            ++stages;
            yours += take_stage(commands.workspace, exercise, kernels.path()) ? 1 : 0;
        }
    }
    fmt::print("{} of {} are yours.\n", yours, stages);

    std::vector<std::string> command{program};
    if (yours > 0) {
        command.push_back("--kernel-dir=" + kernels.path().string());
    }
    fmt::print("\n");
    steps::finish_output();
    if (!commands.device.empty()) {
        command.push_back("--device=" + commands.device);
    }
    for (const std::string& option : options_needed(first_stage, commands.workspace)) {
        if (!has_option(options, option.substr(0, option.find('=')))) {
            command.push_back(option);
        }
    }
    command.insert(command.end(), options.begin(), options.end());
    return run_in_foreground(command).course_exit_code();
}

}  // namespace exercises
