/// @file
/// Chapter 11's histogram, as one call. Link `steps::histogram` to use it.
#pragma once

#include <steps/lab.hpp>

namespace steps {

/// Waits for the lab's queue, and returns how often each of the 256 values occurs among the first
/// `count` bytes of `bytes`. Throws InputError if the buffer is too small, belongs to another
/// context, or uses host memory that does not start at a multiple of 64 bytes.
std::vector<cl_uint> byte_histogram(const Lab& lab, const cl::Buffer& bytes, std::size_t count);

/// Enqueues the commands that write the same 256 counts to the start of `counts`, as `cl_uint`, and
/// does not wait. `counts` need not be cleared first. If `count` is 0, all 256 become 0.
/// Throws InputError if the buffers overlap, or if one is too small, belongs to another context, or
/// uses host memory that does not start at a multiple of 64 bytes.
void byte_histogram(const Lab& lab, const cl::Buffer& bytes, std::size_t count,
                    const cl::Buffer& counts);

}  // namespace steps
