#pragma once

#include <filesystem>
#include <vector>

#include <steps/opencl.hpp>

namespace scan {

/// Those of the unsigned integers in `values` that are at least `least`, in their order.
/// Kernels come from `kernel_dir`, or from the program itself if it is empty.
std::vector<cl_uint> compact(cl::CommandQueue& queue, const cl::Buffer& values, cl_uint least,
                             const std::filesystem::path& kernel_dir = {});

}  // namespace scan
