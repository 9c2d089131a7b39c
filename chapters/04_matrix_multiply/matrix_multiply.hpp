#pragma once

#include <filesystem>

#include "matrix.hpp"

namespace matrix_multiply {

using matrix_add::Matrix;

/// The sizes of C = A * B: A is m by k, B is k by n, and C is m by n.
struct Shape {
    std::size_t m = 0;
    std::size_t n = 0;
    std::size_t k = 0;
};

/// Which kernel computes the product.
enum class Method { naive, tiled };

/// A product, and how it was computed.
struct Product {
    Matrix c;
    std::size_t tile = 0;  ///< The work-groups were `tile` by `tile` work-items.
    double kernel_ms = 0;  ///< The kernel's time on the device, without any copying.
};

/// `a * b` on `device`, at any shape. Every sum must fit in an `int`; see largest_safe_value().
/// Kernels come from `kernel_dir`, or from the program itself if it is empty.
Product multiply(const cl::Device& device, Method method, const Matrix& a, const Matrix& b,
                 const std::filesystem::path& kernel_dir = {});

}  // namespace matrix_multiply
