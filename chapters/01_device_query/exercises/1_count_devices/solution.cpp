#include <vector>

#include <steps/error.hpp>
#include <steps/opencl.hpp>

using steps::check;

cl_uint count_devices() {
    cl_uint count = 0;
    check(clGetPlatformIDs(0, nullptr, &count), "clGetPlatformIDs");
    std::vector<cl_platform_id> platforms(count);
    check(clGetPlatformIDs(count, platforms.data(), nullptr), "clGetPlatformIDs");

    cl_uint total = 0;
    for (cl_platform_id platform : platforms) {
        const cl_int status = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
        if (status != CL_DEVICE_NOT_FOUND) {  // A driver without its hardware is no error.
            check(status, "clGetDeviceIDs");
            total += count;
        }
    }
    return total;
}
