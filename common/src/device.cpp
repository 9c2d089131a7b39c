#include <steps/device.hpp>

#include <algorithm>
#include <bit>
#include <cctype>
#include <sstream>
#include <tuple>

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/system.hpp>

#include "internal/kernel_cache.hpp"

namespace steps {
namespace {

std::string lower_case(std::string text) {
    std::transform(text.begin(), text.end(), text.begin(),
                   [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    return text;
}

bool matches(const cl::Device& device, std::size_t index, const std::string& wanted) {
    if (wanted == "gpu") {
        return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
    }
    if (wanted == "cpu") {
        return is_cpu(device);
    }
    // A short number is an index. A longer one, such as 4090, is part of a name.
    if (!wanted.empty() && wanted.size() <= 2 &&
        wanted.find_first_not_of("-0123456789") == std::string::npos) {
        return wanted == std::to_string(index);
    }
    const cl::Platform platform{device.getInfo<CL_DEVICE_PLATFORM>()};
    const std::string names = device.getInfo<CL_DEVICE_NAME>() + '\n' +
                              platform.getInfo<CL_PLATFORM_NAME>() + '\n' +
                              platform.getInfo<CL_PLATFORM_VENDOR>();
    return lower_case(names).find(wanted) != std::string::npos;
}

/// Why no chapter can run on `device`; empty if they can.
std::string_view obstacle(const cl::Device& device) {
    if (device.getInfo<CL_DEVICE_AVAILABLE>() == CL_FALSE) {
        return "its driver says that it is not available";
    }
    if (device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() == CL_FALSE) {
        return "its driver has no compiler";
    }
    return device_version(device) < Version{1, 2} ? "it is older than OpenCL 1.2" : "";
}

/// Larger is better: a usable device, then a GPU, then one with memory of its own, then more
/// compute units. Between CPU drivers, which share one processor, the one that can run every
/// chapter wins.
std::tuple<bool, bool, bool, cl_uint> merit(const cl::Device& device) {
    if (!obstacle(device).empty()) {
        return {};
    }
    if (!is_gpu(device)) {
        return {true, false, has_device_enqueue(device), 0};
    }
    cl_bool shares_memory = CL_FALSE;
    device.getInfo(CL_DEVICE_HOST_UNIFIED_MEMORY, &shares_memory);
    return {true, true, shares_memory == CL_FALSE, device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()};
}

}  // namespace

Version parse_version(const std::string& text) {
    std::istringstream numbers{
        text.substr(std::min(text.find_first_of("0123456789"), text.size()))};
    Version version;
    char dot = 0;
    if (!(numbers >> version.major_number >> dot >> version.minor_number) || dot != '.') {
        throw EnvironmentError{fmt::format("the driver's version \"{}\" has no number", text)};
    }
    return version;
}

std::vector<cl::Device> list_devices() {
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);

    std::vector<cl::Device> all;
    for (const cl::Platform& platform : platforms) {
        std::vector<cl::Device> devices;
        try {
            platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
        } catch (const cl::Error& error) {
            // A driver whose hardware is absent is no reason to give up on the others.
            if (error.err() != CL_DEVICE_NOT_FOUND) {
                throw;
            }
        }
        all.insert(all.end(), devices.begin(), devices.end());
    }
    if (all.empty()) {
        if (const std::string problem = kernel_cache_problem(); !problem.empty()) {
            throw EnvironmentError{problem};
        }
        check(CL_DEVICE_NOT_FOUND, "clGetDeviceIDs");
    }
    return all;
}

cl::Device choose_device(std::string_view wanted) {
    const std::string name{wanted.empty() ? environment_variable("STEPS_DEVICE") : wanted};
    const std::vector<cl::Device> devices = list_devices();

    const cl::Device* best = nullptr;
    for (std::size_t i = 0; i < devices.size(); ++i) {
        if (matches(devices[i], i, lower_case(name)) &&
            (best == nullptr || merit(devices[i]) > merit(*best))) {
            best = &devices[i];
        }
    }
    if (best != nullptr) {
        return *best;
    }
    std::string message = fmt::format("no device matches \"{}\"{}. This machine has:", name,
                                      wanted.empty() ? " (from STEPS_DEVICE)" : "");
    for (std::size_t i = 0; i < devices.size(); ++i) {
        message += fmt::format("\n  {}: {}", i, describe(devices[i]));
    }
    const std::string hidden_device = kernel_cache_problem();
    throw EnvironmentError{hidden_device.empty() ? message : message + '\n' + hidden_device};
}

cl::Device announce_device(std::string_view wanted) {
    cl::Device device = choose_device(wanted);
    if (const std::string_view why = obstacle(device); !why.empty()) {
        throw EnvironmentError{fmt::format(
            "{} cannot be used: {}. Choose another with --device, or install a driver such as PoCL",
            describe(device), why)};
    }
    fmt::print("Device: {}\n", describe(device));
    return device;
}

std::string describe(const cl::Device& device) {
    const cl::Platform platform{device.getInfo<CL_DEVICE_PLATFORM>()};
    const char* kind = is_cpu(device) ? "CPU" : is_gpu(device) ? "GPU" : "accelerator";
    return fmt::format("{} ({}, {})", device.getInfo<CL_DEVICE_NAME>(), kind,
                       platform.getInfo<CL_PLATFORM_NAME>());
}

bool is_cpu(const cl::Device& device) {
    return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0;
}

bool is_gpu(const cl::Device& device) {
    return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0 && !is_cpu(device);
}

bool is_simulator(const cl::Device& device) {
    return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0 &&
           (is_cpu(device) || device.getInfo<CL_DEVICE_NAME>().starts_with("Simulated GPU"));
}

Version device_version(const cl::Device& device) {
    return parse_version(device.getInfo<CL_DEVICE_VERSION>());
}

bool has_extension(const cl::Device& device, std::string_view name) {
    const std::string names = fmt::format(" {} ", device.getInfo<CL_DEVICE_EXTENSIONS>().c_str());
    return names.find(fmt::format(" {} ", name)) != std::string::npos;
}

bool has_device_enqueue([[maybe_unused]] const cl::Device& device) {
#ifdef CL_VERSION_3_0
    // 1.x never has it, 2.x always has it, and only from 3.0 on is there a question to ask.
    const Version version = device_version(device);
    if (version < Version{3, 0}) {
        return version >= Version{2, 0};
    }
    cl_device_device_enqueue_capabilities capabilities = 0;
    device.getInfo(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, &capabilities);
    return (capabilities & CL_DEVICE_QUEUE_SUPPORTED) != 0;
#else
    return false;
#endif
}

std::size_t group_size(const cl::Device& device, std::size_t wanted) {
    return std::bit_floor(std::min({wanted, device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                    device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0)}));
}

std::size_t group_size(const cl::Kernel& kernel, const cl::Device& device, std::size_t wanted) {
    const std::size_t limit = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device);
    return group_size(device, std::min(wanted, limit));
}

bool kernel_fits(const cl::Kernel& kernel, const cl::Device& device, std::size_t items,
                 std::size_t local_argument_bytes) {
    return items <= kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device) &&
           kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device) + local_argument_bytes <=
               device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
}

}  // namespace steps
