// Searching the disk for the files that a program's kernels came from.
#pragma once

#include <string>
#include <vector>

#include "inspect/report/kernel.hpp"

namespace inspect {

/// locate(), with the files in and below: what `command` names, the current folder, the folder
/// above the program's own, and the course's kernels/. It stops when every line is found.
std::vector<Kernel> locate_on_disk(const std::vector<Profile>& profiles,
                                   const std::vector<std::string>& command);

}  // namespace inspect
