#pragma once

#include "demo/run.hpp"
#include "fast_matmul.hpp"

namespace fast_matmul {

/// Shows a small product by the last of `rungs` that the device can run.
void worked_example(demo::Run& run, const std::vector<Rung>& rungs);

/// Checks and times each rung. One that the device cannot run is skipped, unless it is the only
/// one.
void climb_ladder(demo::Run& run, const std::vector<Rung>& rungs, const Task& task);

/// Checks and times many shapes of one rung, and names the fastest.
void tune(demo::Run& run, const Rung& rung, const Task& task);

}  // namespace fast_matmul
