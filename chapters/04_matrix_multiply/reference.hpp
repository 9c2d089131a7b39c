// Checking a product on the CPU.
#pragma once

#include <steps/verify.hpp>

#include "matrix_multiply.hpp"

namespace matrix_multiply {

/// How large values may be, up to 99 either side of zero, if a sum of `k` products of them is
/// never to overflow an `int`. Overflow is undefined in OpenCL C, as it is in C++.
cl_int largest_safe_value(std::size_t k);

/// `a * b`, by plain loops.
Matrix multiply_on_cpu(const Matrix& a, const Matrix& b);

/// Freivalds' check: for a random vector x, C * x must equal A * (B * x). It costs one pass over
/// each matrix. A row with one wrong element always fails it, and a row with more almost always.
steps::Check check_by_random_vector(const Matrix& a, const Matrix& b, const Matrix& c);

/// Checks that `c` is `a * b`: element by element if that is quick, and else by a random vector.
steps::Check check_product(const Matrix& a, const Matrix& b, const Matrix& c);

}  // namespace matrix_multiply
