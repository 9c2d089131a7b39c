// Turning Oclgrind's reports into plain messages.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "support/files.hpp"

namespace tools {

/// A line that Oclgrind names.
struct LoggedLine {
    std::string kernel;
    std::size_t number = 0;  ///< In the whole text that the program was built from.
    std::string text;
};

/// Shows a line to the reader: indented, with a line end, and with its file where that is known.
using Quote = std::function<std::string(const LoggedLine&)>;

/// The first report of each kind in `file`, with its lines quoted; empty if there is none.
/// Throws std::runtime_error if Oclgrind met something that it cannot simulate.
std::string explain_oclgrind_log(const fs::path& file, const Quote& quote);

}  // namespace tools
