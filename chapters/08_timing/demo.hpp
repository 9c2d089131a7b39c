#pragma once

#include "demo/run.hpp"

namespace timing {

void worked_example(demo::Run& run);

/// The six experiments, on arrays of `count` floats. Each prints a table and adds a check.
void run_experiments(demo::Run& run, std::size_t count);

}  // namespace timing
