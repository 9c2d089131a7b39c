/// @file
/// Chapter 12's 3 x 3 filters, as one call. Link `steps::fast_filter` to use it.
#pragma once

#include <array>

#include <steps/lab.hpp>

namespace steps {

/// Enqueues a box blur of a grey picture, which has one byte for each pixel and no gap between its
/// rows. The border is replicated. It is one kernel launch at any width, takes no scratch
/// memory, and touches only the first `width * height` bytes of each buffer.
/// Throws InputError if the buffers overlap, or if one is too small, belongs to another context, or
/// uses host memory that does not start at a multiple of 64 bytes.
void box_filter(const Lab& lab, const cl::Buffer& input, const cl::Buffer& output,
                std::size_t width, std::size_t height);

/// The same for any `weights`, given row after row. A pixel becomes their weighted sum over
/// `divisor`, rounded, and kept from 0 to 255. The sums have 16 bits, so it also throws InputError
/// unless the weights' magnitudes add up to 128 or less, and `divisor` is from 1 to 255.
/// The weights are arguments of the kernel, so a new filter needs no new build.
void weighted_filter(const Lab& lab, const cl::Buffer& input, const cl::Buffer& output,
                     std::size_t width, std::size_t height, const std::array<cl_int, 9>& weights,
                     cl_int divisor);

}  // namespace steps
