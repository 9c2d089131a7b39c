#pragma once

#include "demo/run.hpp"

namespace debugging {

/// The names that `--bug` takes: "all", then each bug's.
std::vector<std::string> bug_names();

/// Runs the bug called `wanted` broken, unless `fixed_only`, and then fixed.
void show_bugs(demo::Run& run, const std::string& wanted, bool fixed_only);

}  // namespace debugging
