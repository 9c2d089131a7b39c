/// @file
/// From kernel source to a built program.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <steps/error.hpp>
#include <steps/kernel_file.hpp>
#include <steps/opencl.hpp>

namespace steps {

/// A kernel does not compile. The message holds the build log.
struct BuildError : EnvironmentError {
    using EnvironmentError::EnvironmentError;
};

/// Builds `files`, joined in order, for the devices of `context`.
///
/// A source that may `#include` a file is compiled at every call. Some drivers would otherwise take
/// the old program from their cache after that file has changed.
///
/// @param context    Where the program will run.
/// @param files      The embedded kernel files; later ones may call functions of earlier ones.
/// @param kernel_dir If not empty, each file that this folder holds replaces its embedded copy.
/// @param options    For the OpenCL C compiler, such as `-D TILE=16`.
/// @throws InputError if `files` is empty, if `kernel_dir` has none of the program's files, or if
///         one cannot be read.
/// @throws EnvironmentError if the driver can compile nothing, as PoCL without room for its cache.
/// @throws BuildError if the source does not compile.
cl::Program build_program(const cl::Context& context, const std::vector<KernelFile>& files,
                          const std::filesystem::path& kernel_dir = {},
                          const std::string& options = {});

}  // namespace steps
