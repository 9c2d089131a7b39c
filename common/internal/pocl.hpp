// Telling PoCL from other drivers, for the few places that must work around its faults.
#pragma once

#include <steps/opencl.hpp>

namespace steps {

inline bool is_pocl(const cl::Platform& platform) {
    return platform.getInfo<CL_PLATFORM_NAME>() == "Portable Computing Language";
}

}  // namespace steps
