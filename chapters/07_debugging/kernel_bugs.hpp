// Mistakes in kernels. Each function runs the broken or the fixed code, and checks the result.
#pragma once

#include "lab.hpp"

namespace debugging {

/// A kernel that does not compile.
steps::Check typo(Lab& lab, Code code);

/// A local id where the global id belongs: found by shrinking the case, then by printf.
steps::Check wrong_id(Lab& lab, Code code);

/// A write past the end of a buffer.
steps::Check out_of_bounds(Lab& lab, Code code);

/// A missing barrier.
steps::Check race(Lab& lab, Code code);

/// A barrier that some items never reach. Broken, it can hang any device but Oclgrind.
steps::Check divergent_barrier(Lab& lab, Code code);

}  // namespace debugging
