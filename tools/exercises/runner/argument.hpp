// The arguments of a kernel under test, and what each output should come to.
#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include <steps/opencl.hpp>
#include <steps/poison.hpp>

namespace exercises {

using Bytes = std::vector<cl_uchar>;
using Numbers = std::vector<double>;  ///< Holds every 32-bit value exactly.

/// Make one with value(), input(), output() or in_out().
struct Argument {
    std::string type;  ///< As OpenCL C spells it: "uint", or "float*" for a global buffer.
    Bytes bytes;       ///< The value, or what the buffer holds before the launch.
    Numbers expected;  ///< Empty unless it is an output.
    Numbers (*decode)(const Bytes&) = nullptr;
    std::size_t cols = 0;    ///< If not 0, the output is a matrix this wide.
    bool any_order = false;  ///< The output's elements may come in any order.
    double tolerance = 0;    ///< See within().
    bool is_varied = false;  ///< See varied().

    bool is_buffer() const { return type.ends_with('*'); }
};

template <class T>
std::string type_name() {
    static_assert(sizeof(T) == 1 || sizeof(T) == 4, "only char, int and float have a name here");
    if (std::is_floating_point_v<T>) {
        return "float";
    }
    return std::string{std::is_signed_v<T> ? "" : "u"} + (sizeof(T) == 1 ? "char" : "int");
}

template <class T>
Bytes to_bytes(const std::vector<T>& values) {
    const auto* first = reinterpret_cast<const cl_uchar*>(values.data());
    return {first, first + values.size() * sizeof(T)};
}

template <class T>
Numbers to_numbers(const Bytes& bytes) {
    std::vector<T> values(bytes.size() / sizeof(T));
    std::memcpy(values.data(), bytes.data(), bytes.size());
    return {values.begin(), values.end()};
}

/// A plain number, passed as a `T`.
template <class T, class From>
Argument value(From number) {
    return {type_name<T>(), to_bytes<T>({static_cast<T>(number)})};
}

/// A buffer that the kernel only reads.
template <class T>
Argument input(const std::vector<T>& values) {
    return {type_name<T>() + '*', to_bytes(values)};
}

/// A buffer that the kernel must turn from `before` into `expected`.
template <class T>
Argument in_out(const std::vector<T>& before, const std::vector<T>& expected,
                std::size_t cols = 0) {
    return {type_name<T>() + '*', to_bytes(before), Numbers(expected.begin(), expected.end()),
            to_numbers<T>, cols};
}

/// A poisoned buffer that the kernel must fill with `expected`.
template <class T>
Argument output(const std::vector<T>& expected, std::size_t cols = 0) {
    return in_out(steps::poisoned<T>(expected.size()), expected, cols);
}

/// For an output that work-items append to as they come.
inline Argument in_any_order(Argument argument) {
    argument.any_order = true;
    return argument;
}

/// For an output of floats that cannot be exact. An element may be off by `tolerance` times its
/// size, or by `tolerance` if its size is below 1.
inline Argument within(Argument argument, double tolerance) {
    argument.tolerance = tolerance;
    return argument;
}

/// For an input of a timed trial. The judge repeats that trial with each element replaced by a
/// random one of the same buffer, so any such choice must be a valid input.
inline Argument varied(Argument argument) {
    argument.is_varied = true;
    return argument;
}

/// A buffer of floats, for a `float4*`.
inline Argument as_float4s(Argument floats) {
    floats.type = "float4*";
    return floats;
}

/// A buffer of scalars, for a pointer to vectors of `length` of them.
inline Argument as_vectors(Argument scalars, std::size_t length) {
    scalars.type.insert(scalars.type.size() - 1, std::to_string(length));
    return scalars;
}

/// An input for a `ushort*`, with the upper 16 bits of each float.
inline Argument bfloat16s(const std::vector<float>& values) {
    std::vector<cl_ushort> upper_bits;
    upper_bits.reserve(values.size());
    for (const float number : values) {
        upper_bits.push_back(static_cast<cl_ushort>(std::bit_cast<cl_uint>(number) >> 16U));
    }
    return {"ushort*", to_bytes(upper_bits)};
}

/// A buffer of floats, stored as a `half*`. What is expected is rounded to the nearest half too.
Argument as_halves(Argument floats);

}  // namespace exercises
