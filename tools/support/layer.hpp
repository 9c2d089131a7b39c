// What every OpenCL layer needs. A layer is a library that OPENCL_LAYERS names. The loader passes
// it each call, and it passes on to the real driver those that it does not replace.
#pragma once

#include <cstddef>
#include <cstring>

#include <CL/cl_layer.h>

namespace layer {

/// The driver's functions.
extern cl_icd_dispatch real;

/// Those that the program gets. They start as the driver's.
extern cl_icd_dispatch own;

/// Each layer defines this, to replace functions in `own`.
void install();

/// Answers a query, such as clGetDeviceInfo, with the `bytes` at `data`.
inline cl_int answer(const void* data, std::size_t bytes, std::size_t room, void* value,
                     std::size_t* size) {
    if (value != nullptr) {
        if (room < bytes) {
            return CL_INVALID_VALUE;
        }
        std::memcpy(value, data, bytes);
    }
    if (size != nullptr) {
        *size = bytes;
    }
    return CL_SUCCESS;
}

inline cl_int answer(const char* text, std::size_t room, void* value, std::size_t* size) {
    return answer(text, std::strlen(text) + 1, room, value, size);
}

}  // namespace layer
