/// @file
/// Chapter 8b's matrix transpose, as one call. Link `steps::transpose` to use it.
#pragma once

#include <cstddef>

#include <steps/lab.hpp>

namespace steps {

/// Enqueues the kernel that writes the transpose of `input` to `output`. `input` has `rows` rows of
/// `cols` elements, and `output` gets `cols` rows of `rows` elements, with no gap between rows.
/// An element is any type of 32 bits, such as `float` or `cl_int`, and its bits do not change.
/// If a side is 0, nothing is written. Throws InputError if the matrix has more than max_elements,
/// if the buffers overlap, or if one is too small, belongs to another context, or uses host memory
/// that does not start at a multiple of 64 bytes.
void transpose(const Lab& lab, const cl::Buffer& input, const cl::Buffer& output, std::size_t rows,
               std::size_t cols);

}  // namespace steps
