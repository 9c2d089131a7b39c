// What the components check before they give a kernel a user's buffer.
#pragma once

#include <cstddef>
#include <string_view>

#include <steps/lab.hpp>

namespace steps {

/// Where the bytes of a buffer are. The user may have released `whole`, and some drivers then
/// refuse every call on it.
struct Place {
    cl_mem whole;        ///< The buffer that it is a sub-buffer of, or else the buffer itself.
    std::size_t offset;  ///< From the start of `whole`.
};

Place place_of(const cl::Buffer& buffer);

/// Throws InputError, naming the argument, unless `buffer` belongs to the lab's context, holds
/// `count` elements of `element_bytes` each, and is aligned for the widest vector loads.
void require_array(const Lab& lab, const cl::Buffer& buffer, std::size_t count,
                   std::size_t element_bytes, std::string_view argument);

/// Throws InputError, naming both arguments, if the two buffers share a byte. OpenCL leaves the
/// result undefined even if a kernel never uses that byte.
void require_apart(const cl::Buffer& input, const cl::Buffer& output, std::string_view input_name,
                   std::string_view output_name);

}  // namespace steps
