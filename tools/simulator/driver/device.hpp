// The one platform, its one device, and contexts.
#pragma once

#include <string>

#include "simulator/driver/entry.hpp"

namespace driver {

constexpr std::size_t kibibyte = 1024;
constexpr std::size_t mebibyte = 1024 * kibibyte;

constexpr std::size_t largest_buffer = 128 * mebibyte;
constexpr std::size_t local_memory = 48 * kibibyte;
/// The least that OpenCL allows a device, so a sub-buffer that misses it is wrong on all of them.
constexpr std::size_t base_alignment = 128;
constexpr std::size_t largest_image_side = 16384;
/// Of a 3D image, and the most images in an array.
constexpr std::size_t largest_image_depth = 2048;
constexpr cl_uint preferred_device_queue = 2 * mebibyte;
constexpr cl_uint largest_device_queue = 64 * mebibyte;
constexpr cl_command_queue_properties queue_abilities =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

constexpr const char* vendor_name = "OpenCL Steps";
constexpr const char* opencl_version = "OpenCL 3.0 simulator";

struct Platform : Handled<Platform, cl_platform_id, CL_INVALID_PLATFORM> {};
struct Device : Handled<Device, cl_device_id, CL_INVALID_DEVICE> {};

inline cl_platform_id the_platform() {
    return lasting<Platform>().handle();
}

inline cl_device_id the_device() {
    return lasting<Device>().handle();
}

/// Fails unless our device is of `type`.
void check_device_type(cl_device_type type);

/// Fails unless each is our device. The list may be empty.
void check_devices(cl_uint count, const cl_device_id* devices);

/// For `names` with a space between them.
std::vector<cl_name_version> with_version(const std::string& names, cl_version version);

struct Queue;

struct Context : Handled<Context, cl_context, CL_INVALID_CONTEXT> {
    std::vector<cl_context_properties> properties;
    std::weak_ptr<Queue> default_device_queue;
};

}  // namespace driver
