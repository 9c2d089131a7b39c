// One start of the runner, and what it came to.
#pragma once

#include <chrono>
#include <string>

#include "shared/outcome.hpp"

namespace exercises {

struct Pass {
    Outcome outcome;
    std::string printed;  ///< A paragraph with the start of what the answer printed, or nothing.

    Outcome with_output() const { return {outcome.status, printed + outcome.message}; }
};

/// Waits for `runner` to end, and explains a crash.
Pass finish_pass(Process& runner, const Mailbox& mailbox, std::chrono::seconds limit);

}  // namespace exercises
