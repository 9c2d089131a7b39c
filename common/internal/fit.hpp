// Finding a group size for kernels that are built with that size as a macro.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <steps/device.hpp>

namespace steps {

/// The largest power of two, up to `wanted`, at which `device` can run all the kernels that
/// `build(group)` returns. If there is none, it is 1. A kernel's limits are known only after it is
/// built. A Lab keeps its programs, so it costs nothing to build the chosen ones again.
template <class Build>
std::size_t group_that_fits(const cl::Device& device, std::size_t wanted, const Build& build) {
    std::size_t group = group_size(device, wanted);
    const auto fits = [&](const cl::Kernel& kernel) { return kernel_fits(kernel, device, group); };
    for (; group > 1; group /= 2) {
        const std::vector<cl::Kernel> kernels = build(group);
        if (std::all_of(kernels.begin(), kernels.end(), fits)) {
            break;
        }
    }
    return group;
}

}  // namespace steps
