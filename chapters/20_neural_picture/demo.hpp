#pragma once

#include <steps/image.hpp>

#include "demo/run.hpp"
#include "problem.hpp"

namespace neural_picture {

/// Checks each stage against the CPU, and the gradients against finite differences.
bool check_stages(demo::Run& run, const steps::Image& picture, const Problem& problem);

/// Trains a network and prints its progress. If `bar` is given, it must reach so many dB. Returns
/// the strip of frames, unless a check failed.
std::optional<steps::Image> learn(demo::Run& run, const steps::Image& picture,
                                  const Problem& problem, std::size_t steps,
                                  std::optional<double> bar);

}  // namespace neural_picture
