// Compiling a host answer into a library that the runner can load.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "shared/outcome.hpp"

namespace exercises {

/// Has the service put a failure into words. It takes a verb of service.ts and one field.
using Describe = std::function<std::string(std::string_view, std::string_view)>;

/// Makes `mailbox.compiled_answer()`. If that fails, returns the outcome that says why.
std::optional<Outcome> compile(const Mailbox& mailbox, const Describe& describe);

}  // namespace exercises
