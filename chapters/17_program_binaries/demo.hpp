#pragma once

#include "demo/run.hpp"
#include "fibonacci.hpp"

namespace program_binaries {

inline constexpr std::size_t default_size = 70'001;

/// The SPIR-V modules that the build made; none if it lacked the tools.
std::vector<steps::KernelFile> own_modules();

/// Gets the kernel twice through the cache, and once from each module, and checks and times each.
/// An empty `cache` stands for a temporary folder. With no `size` there is a worked example too.
void compare_starts(demo::Run& run, const Source& source, const std::filesystem::path& cache,
                    const std::vector<steps::KernelFile>& modules, demo::SizeOption size);

}  // namespace program_binaries
