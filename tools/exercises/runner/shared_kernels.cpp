#include "runner/shared_kernels.hpp"

#include <utility>

#include <fmt/format.h>

namespace exercises {

void SharedKernels::argument_set(cl_kernel kernel, cl_uint index, std::size_t bytes,
                                 const void* value) {
    Kernel& state = kernels_[kernel];
    state.current[index] = value != nullptr ? std::string{static_cast<const char*>(value), bytes}
                                            : std::to_string(bytes);
    state.wanted[std::this_thread::get_id()][index] = state.current[index];
}

std::string SharedKernels::launching(cl_kernel kernel) {
    Kernel& state = kernels_[kernel];
    for (const auto& [index, value] : std::exchange(state.wanted[std::this_thread::get_id()], {})) {
        if (state.current[index] != value) {
            return fmt::format(
                "Threads share a kernel unsafely: one thread set argument {}, and another changed "
                "it before the first had launched the kernel.\nA kernel object holds one value for "
                "each argument. Give each thread its own kernel object, or hold one lock from the "
                "first argument to the launch.",
                index);
        }
    }
    return "";
}

}  // namespace exercises
