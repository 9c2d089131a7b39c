#pragma once

#include <string>

#include "attention.hpp"
#include "demo/run.hpp"

namespace attention {

/// Throws InputError, naming the options, if `shape` is above a limit or the device has no room.
void check_options(const demo::Run& run, const Shape& shape);

void worked_example(demo::Run& run);

/// Checks the softmax and the normalisation, on a row for each token.
void check_row_kernels(demo::Run& run, const Shape& shape);

/// Checks and times the rung `variant`. If that is empty, it takes the lesson's two rungs, and the
/// tuned kernel for this device.
void climb_ladder(demo::Run& run, const Shape& shape, const std::string& variant);

}  // namespace attention
