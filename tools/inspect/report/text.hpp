// The report for a terminal.
#pragma once

#include <string>
#include <vector>

#include "inspect/report/kernel.hpp"

namespace inspect {

/// The few costliest lines with cause and cure, then a table for each kernel.
std::string text_report(const std::vector<Kernel>& kernels);

}  // namespace inspect
