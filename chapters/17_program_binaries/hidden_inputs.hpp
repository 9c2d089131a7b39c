// What a compiler may read besides the text and the options that it is given.
#pragma once

#include "fibonacci.hpp"

namespace program_binaries {

/// The source's own build options, and those that a driver takes from environment variables.
std::string all_options(const Source& source);

/// False only if the program cannot depend on another file, or on the time of its build.
bool may_have_hidden_inputs(const Source& source);

}  // namespace program_binaries
