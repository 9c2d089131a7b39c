// The trace that the viewer shows, as JSON. viewer/trace.ts defines the format.
#pragma once

#include <string>
#include <vector>

#include "inspect/report/kernel.hpp"

namespace inspect {

/// It holds no `<`, so it can stand in a page's script element.
std::string trace_json(const std::vector<Kernel>& kernels, const std::string& faults);

}  // namespace inspect
