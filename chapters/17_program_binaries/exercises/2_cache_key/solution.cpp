#include <string>

#include <steps/opencl.hpp>

std::string cache_key(const cl::Device& device, const std::string& options,
                      const std::string& source) {
    std::string key;
    for (const std::string& part :
         {device.getInfo<CL_DEVICE_NAME>(), device.getInfo<CL_DRIVER_VERSION>(), options, source}) {
        key.append(std::to_string(part.size())).append(" ").append(part);
    }
    return key;
}
