#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <steps/opencl.hpp>

namespace device_query {

/// What a programmer needs to know about one device.
struct Device {
    cl_device_id id = nullptr;
    std::size_t index = 0;  ///< Counted over all platforms: what `--device` takes.
    std::string name;
    cl_device_type type = 0;
    std::string version;
    std::string language_version;
    std::string driver_version;
    cl_uint compute_units = 0;
    cl_uint clock_mhz = 0;
    cl_ulong global_memory = 0;
    cl_ulong largest_buffer = 0;
    cl_ulong local_memory = 0;
    cl_ulong constant_memory = 0;
    std::size_t largest_group = 0;
    std::vector<std::size_t> largest_group_sides;
    bool images = false;
    bool device_enqueue = false;
};

/// One installed driver, and the devices that it found.
struct Platform {
    std::string name;
    std::string vendor;
    std::string version;
    std::vector<Device> devices;
};

/// Asks the loader for every platform, and each platform for every device.
std::vector<Platform> query_platforms();

}  // namespace device_query
