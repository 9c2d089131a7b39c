// The checker's commands.
#pragma once

#include <string>
#include <vector>

#include "checker/catalog.hpp"
#include "checker/judge.hpp"
#include "checker/workspace.hpp"
#include "shared/outcome.hpp"

namespace exercises {

/// Each command prints to standard output. An empty `name` means the next unsolved exercise.
struct Commands {
    std::vector<Exercise> catalog;
    Workspace workspace;
    std::string device;  ///< As `--device` takes it.
    Judge& judge;

    void list() const;
    Status check(const std::string& name) const;
    Status check_file(const std::string& name, const fs::path& file) const;
    void hint(const std::string& name) const;
    void solution(const std::string& name) const;
    void reset(const std::string& name) const;

    /// Checks again at each save. It returns only when nothing is left to solve.
    Status watch(const std::string& name) const;
};

}  // namespace exercises
