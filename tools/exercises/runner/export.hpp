// Writing out an exercise's trials, so that the playground runs the very same ones.
#pragma once

#include <steps/opencl.hpp>

#include "runner/watchdog.hpp"
#include "shared/outcome.hpp"

namespace exercises {

/// Prints the launches of the kernel exercise in `mailbox`, one JSON object to a line: Oclgrind's,
/// and then those of a size that only a real device gets. Nothing is run on `device`.
void export_trials(const cl::Device& device, const Mailbox& mailbox, Watchdog& watchdog);

}  // namespace exercises
