// Define this function. It returns the table.
//
//     std::vector<cl_int> outer_product(const cl::Device& device, const std::vector<cl_int>& a,
//                                       const std::vector<cl_int>& b)
//
// To build a program from a string: steps::build_program(context, {{"any name", source}}).
#include <vector>

#include <steps/opencl.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>
