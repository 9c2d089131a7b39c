// The exercises of the course, as their folders describe them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "internal/features.hpp"
#include "shared/support.hpp"

namespace exercises {

/// One folder chapters/NN_chapter/exercises/N_name.
struct Exercise {
    fs::path folder;
    fs::path solution_file;
    std::string chapter;  ///< "03_matrix_add".
    std::string name;     ///< The folder's name less its number.
    std::string title;
    std::string task;  ///< All of task.md.
    bool is_host = false;

    /// What it needs that the simulator lacks. It then runs on the real device alone.
    std::optional<steps::Feature> feature;

    std::string extension() const { return is_host ? ".cpp" : ".cl"; }
    std::string starter() const { return read_text(folder / ("starter" + extension())); }
    std::string solution() const { return read_text(solution_file); }

    /// A stage is one of a project's own kernels, so its solution is that file under kernels/.
    bool is_stage() const { return solution_file.parent_path() != folder; }

    /// The paragraphs of hints.md, gentlest first.
    std::vector<std::string> hints() const;
};

/// Every exercise under `chapters_dir`, in the order of the course.
std::vector<Exercise> load_catalog(const fs::path& chapters_dir);

/// The exercise called `name`, with or without its folder's number.
/// Throws InputError, offering similar names, if there is none.
const Exercise& find_exercise(const std::vector<Exercise>& catalog, const std::string& name);

}  // namespace exercises
