// Running a whole project with the learner's kernels.
#pragma once

#include <string>
#include <vector>

#include "checker/commands.hpp"

namespace exercises {

/// Runs the program of the project `name`, such as "18" or "18_heat", with `options`. Each stage
/// that the learner has started takes the place of the course's kernel. Returns the exit code.
int run_project(const Commands& commands, const std::string& name,
                const std::vector<std::string>& options);

}  // namespace exercises
