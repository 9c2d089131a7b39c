/// @file
/// Chapter 19's stable sort, as one call. Link `steps::radix_sort` to use it.
#pragma once

#include <steps/lab.hpp>

namespace steps {

/// What the 32 bits of a key mean. A buffer does not know that.
enum class KeyType {
    uint32,  ///< `cl_uint`.
    int32,   ///< `cl_int`.
    /// `float`. -0 comes before +0. A NaN comes before all numbers if its sign bit is set, and
    /// after them if not. This is the total order of IEEE 754. No key has any bit changed.
    float32,
};

/// Enqueues the kernels that sort the first `count` elements of `keys` in place, smallest first.
/// It takes device memory for a second copy of them, and for tables of counts. The lab keeps that
/// memory for later calls.
/// Throws InputError if the buffer is too small, belongs to another context, or uses host memory
/// that does not start at a multiple of 64 bytes.
void radix_sort(const Lab& lab, const cl::Buffer& keys, std::size_t count, KeyType type);

/// The same, and each of `values` moves with its key. A value is any 32 bits. The sort is stable:
/// keys with the same bits keep their order. It takes memory for a second copy of the values too.
/// Throws InputError as above, for either buffer, or if the two overlap.
void radix_sort(const Lab& lab, const cl::Buffer& keys, const cl::Buffer& values, std::size_t count,
                KeyType type);

}  // namespace steps
