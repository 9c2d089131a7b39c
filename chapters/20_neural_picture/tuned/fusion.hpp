// The demonstration that --fusion runs.
#pragma once

#include "../problem.hpp"
#include "demo/run.hpp"

namespace neural_picture::tuned {

/// Checks a fused and an unfused training step, and prints the times of one layer of each.
void compare_fusion(demo::Run& run, const Problem& problem);

}  // namespace neural_picture::tuned
