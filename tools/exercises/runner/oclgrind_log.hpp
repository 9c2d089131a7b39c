// Turning Oclgrind's reports into plain messages.
#pragma once

#include <string>

#include "shared/answer.hpp"
#include "shared/files.hpp"

namespace exercises {

/// The first report of each kind in `file`, with its lines of `answer`; empty if there is none.
/// Throws std::runtime_error if Oclgrind met something that it cannot simulate.
std::string explain_oclgrind_log(const fs::path& file, const Answer& answer);

}  // namespace exercises
