// PoCL compiles through files in a cache folder. Without room there it finds no device, blames
// the kernel or ends the process. These functions name the real cause.
#pragma once

#include <string>
#include <string_view>

#include <steps/opencl.hpp>

namespace steps {

/// If PoCL is among the drivers and cannot write to its cache, the cause and the cure. Else empty.
std::string kernel_cache_problem();

/// Call it before a build. Throws EnvironmentError if PoCL would fail whatever the source.
void require_compiler(const cl::Device& device);

/// Call it after a failed build. Throws EnvironmentError if the fault is not in the source.
void require_compiler(const cl::Device& device, std::string_view log);

}  // namespace steps
