/// @file
/// Chapter 13's matrix multiply, as one call. Link `steps::fast_matmul` to use it.
#pragma once

#include <cstddef>

#include <steps/lab.hpp>

namespace steps {

/// How matmul() reads A and B, and what it does with the values that C already holds.
struct MatmulOptions {
    bool transpose_a = false;  ///< The buffer `a` holds the transpose of A: `k` rows of `m` floats.
    bool transpose_b = false;  ///< The buffer `b` holds the transpose of B: `n` rows of `k` floats.
    float alpha = 1;           ///< Multiplies A * B. If it is 0, A and B are not read.
    float beta = 0;            ///< Multiplies the old C. If it is 0, C is not read.
};

/// Enqueues C = A * B for matrices of floats, each stored row after row with no gaps. A is `m` by
/// `k`, B is `k` by `n`, and C is `m` by `n`. The first call that needs a kernel builds it. A call
/// may take device memory for a copy of A and of B. The lab keeps both for later calls.
/// Throws InputError if `c` overlaps `a` or `b`, or if a buffer is too small, belongs to another
/// context, or uses host memory that does not start at a multiple of 64 bytes. Throws Unsupported
/// if the device can run none of the kernels.
void matmul(const Lab& lab, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
            std::size_t m, std::size_t n, std::size_t k);

/// Enqueues C = alpha * A * B + beta * C. A is still `m` by `k` and B is `k` by `n`, but `options`
/// may say that a buffer holds the transpose. No transposed copy is made.
/// Throws InputError and Unsupported as the call without options does.
void matmul(const Lab& lab, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
            std::size_t m, std::size_t n, std::size_t k, const MatmulOptions& options);

}  // namespace steps
