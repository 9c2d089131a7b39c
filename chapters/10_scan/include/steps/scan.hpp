/// @file
/// Chapter 10's prefix sums, as one call. Link `steps::scan` to use it.
#pragma once

#include <steps/lab.hpp>

namespace steps {

/// Enqueues the kernels that set each `result[i]`, for `i` below `count`, to the sum of the values
/// before `values[i]`. Elements are `cl_uint`, and sums wrap around at 2^32, so `cl_int` works too.
/// `result` may be `values` itself. Throws InputError if the two overlap in any other way, or if
/// one is too small, belongs to another context, or uses host memory that does not start at a
/// multiple of 64 bytes.
void exclusive_scan(const Lab& lab, const cl::Buffer& values, const cl::Buffer& result,
                    std::size_t count);

}  // namespace steps
