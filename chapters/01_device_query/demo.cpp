#include "demo.hpp"

#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace device_query {
namespace {

/// The exact count, as clinfo prints it, and a size that a person can read.
std::string bytes(cl_ulong count) {
    auto scaled = static_cast<double>(count) / 1024;
    const char* unit = "KiB";
    for (const char* larger : {"MiB", "GiB"}) {
        if (scaled >= 1024) {
            scaled /= 1024;
            unit = larger;
        }
    }
    return fmt::format("{} ({:.1f} {})", count, scaled, unit);
}

std::string kinds(cl_device_type type) {
    std::vector<std::string_view> names;
    if ((type & CL_DEVICE_TYPE_CPU) != 0) {
        names.emplace_back("CPU");
    }
    if ((type & CL_DEVICE_TYPE_GPU) != 0) {
        names.emplace_back("GPU");
    }
    if ((type & CL_DEVICE_TYPE_ACCELERATOR) != 0) {
        names.emplace_back("accelerator");
    }
    return names.empty() ? "custom" : fmt::format("{}", fmt::join(names, ", "));
}

void row(std::string_view label, const std::string& value, std::string_view meaning = "") {
    if (meaning.empty()) {
        fmt::print("    {:<17}{}\n", label, value);
    } else {
        fmt::print("    {:<17}{:<24} {}\n", label, value, meaning);
    }
}

void print_heading(const Platform& platform) {
    fmt::print("Platform: {} ({})\n  {}\n", platform.name, platform.vendor, platform.version);
    if (platform.devices.empty()) {
        fmt::print("  This driver found no device.\n");
    }
}

void print_device(const Device& device, bool is_chosen) {
    fmt::print("  Device {}: {}{}\n", device.index, device.name, is_chosen ? " (chosen)" : "");
    row("Type", kinds(device.type));
    row("Version", device.version);
    row("Kernel language", device.language_version);
    row("Driver", device.driver_version);
    row("Compute units", std::to_string(device.compute_units), "cores that run work-groups");
    row("Clock", fmt::format("{} MHz", device.clock_mhz));
    row("Global memory", bytes(device.global_memory), "holds all buffers");
    row("Largest buffer", bytes(device.largest_buffer), "the limit for any one array");
    row("Local memory", bytes(device.local_memory), "shared within a work-group");
    row("Constant memory", bytes(device.constant_memory), "for small read-only tables");
    row("Largest group", std::to_string(device.largest_group), "work-items in one work-group");
    row("Largest sides", fmt::format("{}", fmt::join(device.largest_group_sides, " x ")),
        "the limit in each dimension");
    row("Images", device.images ? "yes" : "no", "image objects (chapter 5)");
    row("Device enqueue", device.device_enqueue ? "yes" : "no",
        "kernels launch kernels (chapter 6)");
}

}  // namespace

void print_platforms(const std::vector<Platform>& platforms, cl_device_id chosen) {
    for (const Platform& platform : platforms) {
        print_heading(platform);
        for (const Device& device : platform.devices) {
            print_device(device, device.id == chosen);
        }
        fmt::print("\n");
    }
}

}  // namespace device_query
