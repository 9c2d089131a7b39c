// What the components check before they give a kernel a user's buffer.
#pragma once

#include <cstddef>
#include <string_view>

#include <steps/opencl.hpp>

namespace steps {

/// Throws InputError, naming the argument, unless `buffer` holds `count` elements of
/// `element_bytes` each and is aligned for the widest vector loads.
void require_array(const cl::Buffer& buffer, std::size_t count, std::size_t element_bytes,
                   std::string_view argument);

/// Throws InputError, naming both arguments, if a kernel would write the buffer that it reads.
void require_apart(const cl::Buffer& input, const cl::Buffer& output, std::string_view input_name,
                   std::string_view output_name);

}  // namespace steps
