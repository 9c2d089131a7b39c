// Plain words for the mistakes that a compiler or a driver explains badly.
#pragma once

#include <string>

#include "shared/answer.hpp"

namespace exercises {

/// Says that a kernel cannot be called `name`, if OpenCL C has a function of that name; or else "".
std::string describe_built_in(const std::string& name);

/// Whole lines on why `answer` gave the compiler's `log`; empty if the log has to do.
std::string advise_on_log(const Answer& answer, const std::string& log);

/// `log` without its lists of a function's overloads.
std::string without_overloads(const std::string& log);

}  // namespace exercises
