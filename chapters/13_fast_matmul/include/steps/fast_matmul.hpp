/// @file
/// Chapter 13's matrix multiply, as one call. Link `steps::fast_matmul` to use it.
#pragma once

#include <steps/lab.hpp>

namespace steps {

/// Enqueues C = A * B for matrices of floats, each stored row after row with no gaps. A is `m` by
/// `k`, B is `k` by `n`, and C is `m` by `n`. It may take device memory for a copy of A and of B,
/// which the lab keeps for later calls.
/// Throws InputError if `c` overlaps `a` or `b`, or if a buffer is too small, belongs to another
/// context, or uses host memory that does not start at a multiple of 64 bytes. Throws Unsupported
/// if the device can run none of the kernels.
void matmul(const Lab& lab, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
            std::size_t m, std::size_t n, std::size_t k);

}  // namespace steps
