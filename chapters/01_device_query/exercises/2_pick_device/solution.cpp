#include <algorithm>
#include <vector>

#include <steps/error.hpp>
#include <steps/opencl.hpp>

using steps::check;

std::vector<cl_device_id> all_devices() {
    cl_uint count = 0;
    check(clGetPlatformIDs(0, nullptr, &count), "clGetPlatformIDs");
    std::vector<cl_platform_id> platforms(count);
    check(clGetPlatformIDs(count, platforms.data(), nullptr), "clGetPlatformIDs");

    std::vector<cl_device_id> devices;
    for (cl_platform_id platform : platforms) {
        const cl_int status = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
        if (status != CL_DEVICE_NOT_FOUND) {
            check(status, "clGetDeviceIDs");
            const std::size_t known = devices.size();
            devices.resize(known + count);
            check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, &devices[known], nullptr),
                  "clGetDeviceIDs");
        }
    }
    return devices;
}

/// Pairs compare by their first member, and by the second only in a tie.
std::pair<bool, cl_uint> merit(cl_device_id device) {
    cl_device_type type = 0;
    cl_uint units = 0;
    check(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, nullptr), "clGetDeviceInfo");
    check(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, nullptr),
          "clGetDeviceInfo");
    return {(type & CL_DEVICE_TYPE_GPU) != 0, units};
}

cl_device_id pick_device() {
    const std::vector<cl_device_id> devices = all_devices();
    return *std::max_element(devices.begin(), devices.end(),
                             [](cl_device_id a, cl_device_id b) { return merit(a) < merit(b); });
}
