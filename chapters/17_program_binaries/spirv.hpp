// Programs from SPIR-V modules, which were compiled before the program started.
#pragma once

#include <steps/lab.hpp>

namespace program_binaries {

/// The bytes of a module's file. Throws InputError if it cannot be read, is no SPIR-V or is cut
/// off.
std::string read_spirv(const std::filesystem::path& file);

/// Builds a module, whose `source` holds its bytes. Throws Unsupported if the device takes no
/// SPIR-V, and EnvironmentError if the driver refuses this module.
cl::Program build_spirv(const steps::Lab& lab, const steps::KernelFile& module);

}  // namespace program_binaries
