// The chapter's kernel, and its launch, which is the same wherever the program came from.
#pragma once

#include <steps/lab.hpp>

namespace program_binaries {

/// All that a compiler is given.
struct Source {
    std::string path;  ///< For messages, and for the name of its cache entry.
    std::string text;
    std::string options;
};

/// The kernel in OpenCL C: from `kernel_dir` if that is not empty, or else the embedded copy.
Source fibonacci_source(const std::filesystem::path& kernel_dir = {});

/// Runs the kernel `fibonacci` of `program`, which must belong to the lab's context.
std::vector<cl_uint> fibonacci(const steps::Lab& lab, const cl::Program& program,
                               const std::vector<cl_uint>& places);

}  // namespace program_binaries
