#include "runner/parameters.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <vector>

#include <fmt/format.h>

namespace exercises {
namespace {

std::string parameter_text(cl_kernel kernel, cl_uint index, cl_kernel_arg_info what) {
    std::array<char, 128> text{};
    clGetKernelArgInfo(kernel, index, what, text.size() - 1, text.data(), nullptr);
    return text.data();
}

std::string parameter_name(cl_kernel kernel, cl_uint index) {
    const std::string name = parameter_text(kernel, index, CL_KERNEL_ARG_NAME);
    return name.empty() ? fmt::format("argument {}", index) : name;
}

/// 0 for all but the scalar types.
std::size_t size_of(const std::string& type) {
    static const std::map<std::string, std::size_t> sizes{
        {"char", 1}, {"uchar", 1}, {"short", 2}, {"ushort", 2}, {"int", 4},
        {"uint", 4}, {"long", 8},  {"ulong", 8}, {"float", 4},  {"double", 8}};
    return sizes.contains(type) ? sizes.at(type) : 0;
}

}  // namespace

std::string parameter_type(cl_kernel kernel, cl_uint index) {
    std::string type = parameter_text(kernel, index, CL_KERNEL_ARG_TYPE_NAME);
    std::erase(type, ' ');
    return type.starts_with("unsigned") ? 'u' + type.substr(8) : type;
}

std::string describe_wrong_type(cl_kernel kernel, cl_uint index, std::size_t bytes,
                                const void* value) {
    const std::string type = parameter_type(kernel, index);
    if (value == nullptr || size_of(type) == 0) {
        return "";
    }
    const std::string what = fmt::format("Argument of the wrong type: argument {} is {} {}", index,
                                         type == "int" ? "an" : "a", type);
    if (bytes != size_of(type)) {
        return fmt::format(
            "{0} of {1} bytes, and was given {2} bytes.\n{3} The host's name for the kernel's type "
            "is cl_{4}: write that in a KernelFunctor's list of types, or pass a variable of that "
            "type.",
            what, size_of(type), bytes,
            type == "float" ? "In C++, 2.5 is a double and 2.5F is a float."
                            : "In C++, an int has 4 bytes and a size_t has 8.",
            type);
    }
    if (type != "float") {
        return "";
    }
    // The bits of a small int, read as a float, are subnormal or not a number.
    float number = 0;
    std::memcpy(&number, value, sizeof number);
    if (std::fpclassify(number) != FP_SUBNORMAL && !std::isnan(number)) {
        return "";
    }
    return fmt::format(
        "{}, and was given the bits of an integer.\nOpenCL checks only the size, and "
        "converts nothing: the kernel saw {:g}.",
        what, number);
}

std::string describe_small_buffer(cl_kernel kernel, const BufferSizes& buffers,
                                  std::size_t elements) {
    for (const auto& [index, bytes] : buffers) {
        const std::string type = parameter_type(kernel, index);
        const std::size_t each = size_of(type.substr(0, type.find('*')));
        if (bytes < elements * each) {
            return fmt::format(
                "Buffer too small: the buffer for {} has {} bytes, and needs {}, for {} elements "
                "of {} bytes.\n{}",
                parameter_name(kernel, index), bytes, elements * each, elements, each,
                bytes == sizeof(std::vector<int>)
                    ? "sizeof a std::vector is the size of the vector object itself, not of its "
                      "elements. Multiply size() by the size of one element."
                    : "OpenCL counts in bytes, never in elements.");
        }
    }
    return "";
}

std::string list_buffers(cl_kernel kernel, const BufferSizes& buffers) {
    std::string list;
    for (const auto& [index, bytes] : buffers) {
        list += fmt::format("{}{} has {} bytes", list.empty() ? "" : ", ",
                            parameter_name(kernel, index), bytes);
    }
    return list;
}

}  // namespace exercises
