// Writing out an exercise's trials, for the simulator's judge in the checker and in the playground.
#pragma once

#include <string>

#include "runner/trials.hpp"

namespace exercises {

/// Prints the launches of a kernel exercise, one JSON object to a line: those of the simulator's
/// sizes, and then the large ones. It makes no OpenCL call.
void export_trials(void (*check)(Trials&));

std::string json_of(const Target& target);

}  // namespace exercises
