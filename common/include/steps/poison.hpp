/// @file
/// Outputs start full of an unlikely value. A kernel that writes nothing then fails its check,
/// even if an earlier run left the right values there.
#pragma once

#include <cstddef>
#include <cstring>
#include <vector>

#include <steps/opencl.hpp>

namespace steps {

/// Every byte of poison. It reads as -842150451 in an `int`, and about -4.3e8 in a `float`.
inline constexpr cl_uchar poison_byte = 0xCD;

/// A `T` made of poison bytes.
template <class T>
T poison_value() {
    T value;
    std::memset(&value, poison_byte, sizeof value);
    return value;
}

/// A host array of `count` poisoned elements, to read a result into.
template <class T>
std::vector<T> poisoned(std::size_t count) {
    return std::vector<T>(count, poison_value<T>());
}

/// Enqueues a command that fills `buffer` with poison.
inline void poison(const cl::CommandQueue& queue, const cl::Buffer& buffer) {
    const std::size_t bytes = buffer.getInfo<CL_MEM_SIZE>();
    if (bytes % sizeof(cl_uint) == 0) {  // Some drivers fill far faster by words than by bytes.
        queue.enqueueFillBuffer(buffer, poison_value<cl_uint>(), 0, bytes);
    } else {
        queue.enqueueFillBuffer(buffer, poison_byte, 0, bytes);
    }
}

}  // namespace steps
