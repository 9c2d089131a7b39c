#pragma once

#include <filesystem>

#include "matrix.hpp"

namespace matrix_add {

/// `a + b` on `device`. Kernels come from `kernel_dir`, or from the program itself if it is empty.
Matrix add(const cl::Device& device, const Matrix& a, const Matrix& b,
           const std::filesystem::path& kernel_dir = {});

/// The same sum, by a plain loop.
Matrix add_on_cpu(const Matrix& a, const Matrix& b);

}  // namespace matrix_add
