#include "device_query.hpp"

#include <steps/error.hpp>

namespace device_query {
namespace {

using steps::check;

// [begin number]
/// A property of fixed size. `T` must be the type that the specification lists for `what`.
template <class T>
T number(cl_device_id device, cl_device_info what) {
    T value{};
    check(clGetDeviceInfo(device, what, sizeof value, &value, nullptr), "clGetDeviceInfo");
    return value;
}
// [end number]

/// A property that is text: ask for its length, make room, then ask again.
std::string text(cl_device_id device, cl_device_info what) {
    std::size_t bytes = 0;
    check(clGetDeviceInfo(device, what, 0, nullptr, &bytes), "clGetDeviceInfo");
    std::vector<char> letters(bytes + 1);
    check(clGetDeviceInfo(device, what, bytes, letters.data(), nullptr), "clGetDeviceInfo");
    return letters.data();
}

std::string text(cl_platform_id platform, cl_platform_info what) {
    std::size_t bytes = 0;
    check(clGetPlatformInfo(platform, what, 0, nullptr, &bytes), "clGetPlatformInfo");
    std::vector<char> letters(bytes + 1);
    check(clGetPlatformInfo(platform, what, bytes, letters.data(), nullptr), "clGetPlatformInfo");
    return letters.data();
}

std::vector<std::size_t> largest_group_sides(cl_device_id device) {
    std::vector<std::size_t> sides(number<cl_uint>(device, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS));
    check(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sides.size() * sizeof(std::size_t),
                          sides.data(), nullptr),
          "clGetDeviceInfo");
    return sides;
}

bool has_device_enqueue([[maybe_unused]] cl_device_id device) {
#ifdef CL_VERSION_3_0
    // [begin version]
    // The text is always "OpenCL <major>.<minor> <anything>".
    const int version = std::stoi(text(device, CL_DEVICE_VERSION).substr(7));
    if (version < 3) {
        return version == 2;  // 1.x never has it, and 2.x always does. Neither has the query below.
    }
    const auto capabilities = number<cl_bitfield>(device, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES);
    return (capabilities & CL_DEVICE_QUEUE_SUPPORTED) != 0;
    // [end version]
#else
    return false;  // Built for OpenCL 1.2 alone, as on macOS.
#endif
}

Device query_device(cl_device_id id, std::size_t index) {
    return {
        .id = id,
        .index = index,
        .name = text(id, CL_DEVICE_NAME),
        .type = number<cl_device_type>(id, CL_DEVICE_TYPE),
        .version = text(id, CL_DEVICE_VERSION),
        .language_version = text(id, CL_DEVICE_OPENCL_C_VERSION),
        .driver_version = text(id, CL_DRIVER_VERSION),
        .compute_units = number<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS),
        .clock_mhz = number<cl_uint>(id, CL_DEVICE_MAX_CLOCK_FREQUENCY),
        .global_memory = number<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE),
        .largest_buffer = number<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .local_memory = number<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE),
        .constant_memory = number<cl_ulong>(id, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
        .largest_group = number<std::size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE),
        .largest_group_sides = largest_group_sides(id),
        .images = number<cl_bool>(id, CL_DEVICE_IMAGE_SUPPORT) == CL_TRUE,
        .device_enqueue = has_device_enqueue(id),
    };
}

// [begin platforms]
std::vector<cl_platform_id> platform_ids() {
    cl_uint count = 0;
    check(clGetPlatformIDs(0, nullptr, &count), "clGetPlatformIDs");
    std::vector<cl_platform_id> ids(count);
    check(clGetPlatformIDs(count, ids.data(), nullptr), "clGetPlatformIDs");
    return ids;
}
// [end platforms]

// [begin devices]
std::vector<cl_device_id> device_ids(cl_platform_id platform) {
    cl_uint count = 0;
    const cl_int status = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    if (status == CL_DEVICE_NOT_FOUND) {
        return {};  // A driver without its hardware. The next platform may have a device.
    }
    check(status, "clGetDeviceIDs");
    std::vector<cl_device_id> ids(count);
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr),
          "clGetDeviceIDs");
    return ids;
}
// [end devices]

}  // namespace

std::vector<Platform> query_platforms() {
    std::vector<Platform> platforms;
    std::size_t index = 0;
    for (cl_platform_id id : platform_ids()) {
        Platform platform{.name = text(id, CL_PLATFORM_NAME),
                          .vendor = text(id, CL_PLATFORM_VENDOR),
                          .version = text(id, CL_PLATFORM_VERSION)};
        for (cl_device_id device : device_ids(id)) {
            platform.devices.push_back(query_device(device, index++));
        }
        platforms.push_back(platform);
    }
    return platforms;
}

}  // namespace device_query
