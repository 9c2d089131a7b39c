// Races, overruns and unset values, in the words that the exercise checker uses.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "inspect/report/kernel.hpp"

namespace inspect {

/// A paragraph for each kind of fault in each kernel; empty if there is none.
/// Throws steps::Unsupported if Oclgrind met something that it cannot simulate.
std::string describe_faults(const std::vector<Kernel>& kernels,
                            const std::filesystem::path& folder);

}  // namespace inspect
