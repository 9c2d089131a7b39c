#pragma once

#include "demo/run.hpp"

namespace scan {

void worked_example(demo::Run& run);

/// Checks and times every rung on `size` random values, and checks compaction.
void climb_ladder(demo::Run& run, std::size_t size);

}  // namespace scan
