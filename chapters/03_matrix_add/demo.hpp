#pragma once

#include <steps/cli.hpp>
#include <steps/verify.hpp>

namespace matrix_add {

steps::Check worked_example(const cl::Device& device, const steps::Options& options);
steps::Check check_random(const cl::Device& device, const steps::Options& options, std::size_t rows,
                          std::size_t cols);

}  // namespace matrix_add
