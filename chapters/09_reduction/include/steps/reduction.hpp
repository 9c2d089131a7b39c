/// @file
/// Chapter 9's sum, as one call. Link `steps::reduction` to use it.
#pragma once

#include <steps/lab.hpp>

namespace steps {

/// Waits for the lab's queue, and returns the sum of the first `count` floats of `values`.
/// The order of the additions is fixed for a device and a count, so the result is repeatable.
/// Throws InputError if the buffer is too small, belongs to another context, or uses host memory
/// that does not start at a multiple of 64 bytes.
float reduce_sum(const Lab& lab, const cl::Buffer& values, std::size_t count);

}  // namespace steps
