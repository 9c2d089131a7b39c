// Buffers of 16-bit floats.
#include <CL/cl_half.h>

#include "runner/argument.hpp"

namespace exercises {
namespace {

cl_half nearest_half(double number) {
    const bool is_poison = number == steps::poison_value<float>();
    return is_poison ? steps::poison_value<cl_half>() : cl_half_from_double(number, CL_HALF_RTE);
}

Numbers decode_halves(const Bytes& bytes) {
    Numbers numbers = to_numbers<cl_half>(bytes);
    for (double& number : numbers) {
        number = cl_half_to_float(static_cast<cl_half>(number));
    }
    return numbers;
}

}  // namespace

Argument as_halves(Argument floats) {
    std::vector<cl_half> halves;
    for (const double number : to_numbers<float>(floats.bytes)) {
        halves.push_back(nearest_half(number));
    }
    for (double& number : floats.expected) {
        number = cl_half_to_float(nearest_half(number));
    }
    floats.type = "half*";
    floats.bytes = to_bytes(halves);
    floats.decode = floats.decode == nullptr ? nullptr : decode_halves;
    return floats;
}

}  // namespace exercises
