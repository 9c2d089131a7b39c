/// @file
/// Making a driver's build log point at the real file.
#pragma once

#include <string>
#include <vector>

#include <steps/kernel_file.hpp>

namespace steps {

/// Rewrites the places in a build log, which name a driver's temporary file, to name the file
/// among `files` and the line in it. The program is taken to be `files` joined, with a newline
/// after each. A place in a `.h` file, or in a file that one of `files` includes, stays as it is.
std::string locate_in_files(const std::string& log, const std::vector<KernelFile>& files);

}  // namespace steps
