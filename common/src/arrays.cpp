#include "internal/arrays.hpp"

#include <cstdint>

#include <fmt/format.h>
#include <steps/error.hpp>

namespace steps {

void require_array(const cl::Buffer& buffer, std::size_t count, std::size_t element_bytes,
                   std::string_view argument) {
    const std::size_t room = buffer.getInfo<CL_MEM_SIZE>() / element_bytes;
    if (count > room) {
        throw InputError{fmt::format("the buffer `{}` holds {} elements, and {} are needed",
                                     argument, room, count)};
    }
    // A driver aligns the memory that it allocates, but cannot move memory that it was lent.
    if (reinterpret_cast<std::uintptr_t>(buffer.getInfo<CL_MEM_HOST_PTR>()) % 64 != 0 &&
        (buffer.getInfo<CL_MEM_FLAGS>() & CL_MEM_USE_HOST_PTR) != 0) {
        throw InputError{
            fmt::format("the buffer `{}` uses host memory (CL_MEM_USE_HOST_PTR), which must then "
                        "start at a multiple of 64 bytes",
                        argument)};
    }
}

void require_apart(const cl::Buffer& input, const cl::Buffer& output, std::string_view input_name,
                   std::string_view output_name) {
    if (input.get() == output.get()) {
        throw InputError{
            fmt::format("`{}` and `{}` must be different buffers", input_name, output_name)};
    }
}

}  // namespace steps
