// Mistakes in host code. Each function runs the broken or the fixed code, and checks the result.
// The broken branches are traps to recognise, never code to copy.
#pragma once

#include "lab.hpp"

namespace debugging {

/// A double where the kernel takes a float: OpenCL returns an error code.
steps::Check argument_size(Lab& lab, Code code);

/// An int where the kernel takes a float: nothing complains.
steps::Check argument_type(Lab& lab, Code code);

/// A count of elements where OpenCL wants bytes.
steps::Check short_read(Lab& lab, Code code);

/// Data used before a non-blocking read has finished.
steps::Check early_read(Lab& lab, Code code);

/// A struct that host and kernel lay out differently.
steps::Check struct_layout(Lab& lab, Code code);

}  // namespace debugging
