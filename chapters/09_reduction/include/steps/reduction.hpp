/// @file
/// Chapter 9's sum, minimum and maximum, each as one call. Link `steps::reduction` to use them.
#pragma once

#include <steps/lab.hpp>

namespace steps {

/// Waits for the lab's queue, and returns the sum of the first `count` floats of `values`.
/// The order of the additions is fixed for a device and a count, so the result is repeatable.
/// The sum is NaN if any value is, and 0 if `count` is 0.
/// Throws InputError if the buffer is too small, belongs to another context, or uses host memory
/// that does not start at a multiple of 64 bytes.
float reduce_sum(const Lab& lab, const cl::Buffer& values, std::size_t count);

/// Enqueues the kernel that writes the same sum to the first float of `result`, and does not wait.
/// Throws InputError if the buffers overlap, or if one is too small, belongs to another context, or
/// uses host memory that does not start at a multiple of 64 bytes.
void reduce_sum(const Lab& lab, const cl::Buffer& values, std::size_t count,
                const cl::Buffer& result);

/// Enqueues the kernel that writes the smallest of the first `count` floats of `values` to the
/// first float of `result`, and does not wait. It skips NaNs. If `count` is 0 or every value is
/// NaN, the result is +infinity. -0 and +0 are equal here, so either may be the result.
/// Throws InputError as the reduce_sum() that takes a `result` does.
void reduce_min(const Lab& lab, const cl::Buffer& values, std::size_t count,
                const cl::Buffer& result);

/// Like reduce_min(), for the largest value. If `count` is 0 or every value is NaN, the result is
/// -infinity. Throws InputError as reduce_min() does.
void reduce_max(const Lab& lab, const cl::Buffer& values, std::size_t count,
                const cl::Buffer& result);

}  // namespace steps
