// The report for a browser: one page that holds the trace and the viewer.
#pragma once

#include <string>
#include <vector>

#include "inspect/report/kernel.hpp"

namespace inspect {

/// False if esbuild was missing when the course was built.
bool has_viewer();

/// Throws steps::Unsupported, which says what to install, if the viewer was not built.
void require_viewer();

/// The kernels should come from a simulation that keeps samples.
std::string html_report(const std::vector<Kernel>& kernels, const std::string& faults = "");

}  // namespace inspect
