// Holding what host code gives a kernel against what the kernel declares.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include <steps/opencl.hpp>

namespace exercises {

/// The bytes of each buffer that a kernel was given, by the argument's index.
using BufferSizes = std::map<cl_uint, std::size_t>;

/// A parameter's type in one spelling, such as "uint*". Empty if the driver does not tell.
std::string parameter_type(cl_kernel kernel, cl_uint index);

/// Says how the arguments of clSetKernelArg differ from the parameter; empty if they suit it.
std::string describe_wrong_type(cl_kernel kernel, cl_uint index, std::size_t bytes,
                                const void* value);

/// Names the first of `buffers` that cannot hold `elements`; empty if all can.
std::string describe_small_buffer(cl_kernel kernel, const BufferSizes& buffers,
                                  std::size_t elements);

/// "a has 20 bytes, b has 28 bytes".
std::string list_buffers(cl_kernel kernel, const BufferSizes& buffers);

}  // namespace exercises
