#pragma once

#include <steps/lab.hpp>

#include "device_queue.hpp"

namespace device_enqueue {

/// The most chunks in one run. Each is a launch, which takes some microseconds whatever its size.
inline constexpr std::size_t max_chunks = 1U << 20U;

/// How many chunks `size` elements are split into, if `wanted` are asked for: no chunk is empty.
/// Throws steps::InputError if that is 0 or above max_chunks.
std::size_t chunk_count(std::size_t size, std::size_t wanted);

/// The first element of `chunk`, which ends where the next one starts.
cl_uint chunk_start(std::size_t chunk, std::size_t chunks, std::size_t size);

/// C, and who launched the children. The counts add up to chunk_count().
struct Result {
    std::vector<float> c;
    std::size_t by_device = 0;   ///< Chunks that the parent kernel enqueued.
    std::size_t by_host = 0;     ///< All chunks in host mode; the refused ones in device mode.
    std::size_t unreported = 0;  ///< Chunks for which a broken parent wrote no status.
};

/// C = 2.3 * A * B, element by element, with one child kernel for each chunk.
Result scale(const steps::Lab& lab, Mode mode, const std::vector<float>& a,
             const std::vector<float>& b, std::size_t wanted_chunks);

}  // namespace device_enqueue
