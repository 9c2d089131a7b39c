#pragma once

#include <steps/lab.hpp>

#include "03_matrix_add/matrix.hpp"
#include "sizes.hpp"

namespace matrix_multiply {

using matrix_add::Matrix;

/// Which kernel computes the product.
enum class Method { naive, tiled };

/// A product, and how it was computed.
struct Product {
    Matrix c;
    double kernel_ms = 0;  ///< The kernel's time on the device, without any copying.
    std::size_t tile = 0;  ///< The side of the tiled kernel's tiles. 0 for the naive kernel.
};

/// `a * b`, at any size. Every sum must fit in an `int`; see largest_safe_value().
Product multiply(const steps::Lab& lab, Method method, const Matrix& a, const Matrix& b);

}  // namespace matrix_multiply
