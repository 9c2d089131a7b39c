// What a compiler may read besides the text and the options that it is given. A cache that knows
// only those two returns the old program after such an input has changed.
#pragma once

#include <string>

namespace steps {

/// `options`, and those that a driver takes from environment variables.
std::string all_options(const std::string& options);

/// False only if the program cannot depend on another file, or on the time of its build.
bool may_have_hidden_inputs(const std::string& source, const std::string& options);

/// The text to give to the driver. If `source` may have hidden inputs, a random comment is added,
/// so that the driver's own cache has never seen this text.
std::string safe_from_caches(const std::string& source, const std::string& options = {});

}  // namespace steps
