// Define this function. It returns the sum.
//
//     cl_int dot_product(const cl::Device& device, const std::vector<cl_int>& a,
//                        const std::vector<cl_int>& b)
#include <vector>

#include <steps/device.hpp>
#include <steps/opencl.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>
