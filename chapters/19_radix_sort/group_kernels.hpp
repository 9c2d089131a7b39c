// Kernels that work on the same tiles must have the same group size. This finds one for them all.
#pragma once

#include <string>
#include <vector>

#include <steps/lab.hpp>

namespace radix_sort {

/// A kernel's name, and the file that it is in.
struct Source {
    steps::KernelFile file;
    std::string kernel;
};

/// The largest power of two, up to `wanted`, for which the device can run each of `sources`.
/// `words_each` is the local memory that the kernels take for each work-item.
std::size_t common_group(const steps::Lab& lab, const std::vector<Source>& sources,
                         std::size_t wanted = 256, std::size_t words_each = 3,
                         const std::string& options = {});

/// Builds a kernel with the macro GROUP, and any further `options`.
cl::Kernel build_kernel(const steps::Lab& lab, const Source& source, std::size_t group,
                        const std::string& options = {});

}  // namespace radix_sort
