#include <vector>

#include <steps/error.hpp>
#include <steps/opencl.hpp>

using steps::check;

cl_uint count_devices() {
    cl_uint count = 0;
    check(clGetPlatformIDs(0, nullptr, &count), "clGetPlatformIDs");
    std::vector<cl_platform_id> platforms(count);
    check(clGetPlatformIDs(count, platforms.data(), nullptr), "clGetPlatformIDs");

    check(clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 0, nullptr, &count), "clGetDeviceIDs");
    return count;
}
