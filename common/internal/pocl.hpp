// Telling PoCL from other drivers, for the few places that must work around its faults.
#pragma once

#include <string>

#include <steps/opencl.hpp>

namespace steps {

inline bool is_pocl(const cl::Platform& platform) {
    return platform.getInfo<CL_PLATFORM_NAME>() == "Portable Computing Language";
}

inline bool is_pocl_device(const cl::Device& device) {
    return is_pocl(cl::Platform{device.getInfo<CL_DEVICE_PLATFORM>()});
}

/// PoCL 6 ends the process if a work-group of one work-item calls a function of sub-groups.
inline bool crashes_on_sub_group_of_one(const cl::Device& device) {
    const cl::Platform platform{device.getInfo<CL_DEVICE_PLATFORM>()};
    return platform.getInfo<CL_PLATFORM_VERSION>().find("PoCL 6.") != std::string::npos;
}

}  // namespace steps
