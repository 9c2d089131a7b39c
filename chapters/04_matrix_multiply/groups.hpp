/// @file
/// Two small experiments with work-groups, which lead up to tiling.
#pragma once

#include <filesystem>
#include <vector>

#include "matrix_multiply.hpp"

namespace matrix_multiply {

/// Launches `items` work-items in groups of `group`, which must divide it. Returns three rows:
/// each work-item's global id, group id and local id.
Matrix collect_ids(const cl::Device& device, std::size_t items, std::size_t group,
                   const std::filesystem::path& kernel_dir = {});

/// `values` with each run of `group` reversed, through local memory. `group` must divide their
/// number.
std::vector<cl_int> reverse_groups(const cl::Device& device, const std::vector<cl_int>& values,
                                   std::size_t group, const std::filesystem::path& kernel_dir = {});

}  // namespace matrix_multiply
