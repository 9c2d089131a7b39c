#pragma once

#include <vector>

#include "scan.hpp"

namespace scan {

/// Those of the unsigned integers in `values` that are at least `least`, in their order.
std::vector<cl_uint> compact(Lab& lab, const cl::Buffer& values, cl_uint least);

}  // namespace scan
