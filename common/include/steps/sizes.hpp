/// @file
/// Arithmetic on sizes, and refusing those that are too large before any memory is taken.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <steps/opencl.hpp>

namespace steps {

/// The most elements in one array, so that a kernel can index any of them with an `int`.
inline constexpr std::size_t max_elements = 2'147'483'647;

/// How many pieces of `piece` elements it takes to cover `count`.
constexpr std::size_t divide_up(std::size_t count, std::size_t piece) {
    return (count + piece - 1) / piece;
}

/// The first multiple of `piece` that is at least `count`.
constexpr std::size_t round_up(std::size_t count, std::size_t piece) {
    return divide_up(count, piece) * piece;
}

/// `rows * cols`. Throws InputError if that is zero or above max_elements.
std::size_t element_count(std::size_t rows, std::size_t cols);

/// The bytes that `values` hold. OpenCL counts buffers in bytes, never in elements.
template <class T>
std::size_t size_in_bytes(const std::vector<T>& values) {
    return values.size() * sizeof(T);
}

/// Throws InputError, naming the limit, unless buffers of these sizes fit on `device` together.
/// A CPU device shares its memory with the host's copies, so only a third of it counts.
void require_room(const cl::Device& device, const std::vector<std::uint64_t>& buffer_bytes);

}  // namespace steps
