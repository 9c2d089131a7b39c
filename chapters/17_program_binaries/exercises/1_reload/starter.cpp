#include <string>
#include <vector>

#include <steps/error.hpp>
#include <steps/opencl.hpp>

cl::Program reload(const cl::Context& context, const cl::Device& device,
                   const std::vector<unsigned char>& binary, const std::string& options) {
    // TODO
    return {};
}
