#include <string>

#include <steps/opencl.hpp>

std::string cache_key(const cl::Device& device, const std::string& options,
                      const std::string& source) {
    return device.getInfo<CL_DEVICE_NAME>() + options + source;
}
