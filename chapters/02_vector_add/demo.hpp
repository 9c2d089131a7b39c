#pragma once

#include <steps/verify.hpp>

#include "vector_add.hpp"

namespace vector_add {

steps::Check worked_example(cl_device_id device, const Source& source);
steps::Check check_random(cl_device_id device, const Source& source, std::size_t size,
                          std::uint32_t seed);

}  // namespace vector_add
