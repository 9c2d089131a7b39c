#include <string>
#include <vector>

#include <steps/error.hpp>
#include <steps/opencl.hpp>

cl::Program reload(const cl::Context& context, const cl::Device& device,
                   const std::vector<unsigned char>& binary, const std::string& options) {
    const std::size_t size = binary.size();
    const unsigned char* bytes = binary.data();
    cl_int status = CL_SUCCESS;
    cl::Program program{
        clCreateProgramWithBinary(context(), 1, &device(), &size, &bytes, nullptr, &status)};
    steps::check(status, "clCreateProgramWithBinary");
    program.build(options.c_str());
    return program;
}
