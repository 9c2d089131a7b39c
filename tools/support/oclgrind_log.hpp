// What to ask of Oclgrind, and turning its reports into plain messages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "support/files.hpp"

namespace tools {

/// The program that STEPS_OCLGRIND names, or else "oclgrind".
std::string oclgrind_command();

/// `source`, which is C or C++, with spaces in place of its comments. Every line keeps its number.
std::string without_comments(const std::string& source);

/// False if `source` uses vectors, structs or asynchronous copies. On those, Oclgrind's search for
/// values that were never set raises false alarms.
bool has_only_plain_numbers(const std::string& source);

/// A line that Oclgrind names.
struct LoggedLine {
    std::string kernel;
    std::size_t number = 0;  ///< In the whole text that the program was built from.
    std::string text;
};

/// Shows a line to the reader: indented, with a line end, and with its file where that is known.
using Quote = std::function<std::string(const LoggedLine&)>;

/// Whether it is a fault merely to read a value that was never set, which the inspector's plugin
/// reports. Oclgrind's own search reports only a value that is then used.
enum class UnsetReads : std::uint8_t { report, ignore };

/// The first report of each kind in `file`, with its lines quoted; empty if there is none.
/// Given the `source`, it can tell a barrier with the wrong fence from a missing one.
/// Throws std::runtime_error if Oclgrind met something that it cannot simulate.
std::string explain_oclgrind_log(const fs::path& file, const Quote& quote,
                                 const std::string& source = "",
                                 UnsetReads unset = UnsetReads::report);

}  // namespace tools
