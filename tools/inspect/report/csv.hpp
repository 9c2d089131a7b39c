// The report for a spreadsheet or a script.
#pragma once

#include <string>
#include <vector>

#include "inspect/report/kernel.hpp"

namespace inspect {

/// One row for each kernel, line and kind of access.
std::string csv_report(const std::vector<Kernel>& kernels);

}  // namespace inspect
