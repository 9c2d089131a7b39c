// Compiling a host answer into a library that the runner can load.
#pragma once

#include <optional>

#include "shared/outcome.hpp"

namespace exercises {

/// Makes `mailbox.compiled_answer()`. If that fails, returns the outcome that says why.
std::optional<Outcome> compile(const Answer& answer, const Mailbox& mailbox);

}  // namespace exercises
