// What a loader looks for: the platform, and the table of all calls.
#include <string_view>

#include "simulator/driver/device.hpp"

namespace driver {
namespace {

void list_platforms(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
    require(platforms != nullptr ? room > 0 : count != nullptr, CL_INVALID_VALUE);
    tell(platforms, the_platform());
    tell(count, 1);
}

Answer platform_info(cl_platform_id /*platform*/, cl_platform_info what) {
    // clang-format off
    switch (what) {
        case CL_PLATFORM_NAME: return "OpenCL Steps simulator";
        case CL_PLATFORM_VENDOR: return std::string{vendor_name};
        case CL_PLATFORM_PROFILE: return "FULL_PROFILE";
        case CL_PLATFORM_VERSION: return std::string{opencl_version};
        case CL_PLATFORM_NUMERIC_VERSION: return cl_version{CL_MAKE_VERSION(3, 0, 0)};
        case CL_PLATFORM_EXTENSIONS: return "cl_khr_icd";
        case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
            return with_version("cl_khr_icd", CL_MAKE_VERSION(1, 0, 0));
        case CL_PLATFORM_HOST_TIMER_RESOLUTION: return cl_ulong{0};
        case CL_PLATFORM_ICD_SUFFIX_KHR: return "STEPS";
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

void* find_function(const char* given) {
    const std::string_view name = given == nullptr ? "" : given;
    const cl_icd_dispatch& table = dispatch_table();
    if (name == "clIcdGetPlatformIDsKHR") {
        return reinterpret_cast<void*>(table.clGetPlatformIDs);
    }
    if (name == "clGetPlatformInfo") {
        return reinterpret_cast<void*>(table.clGetPlatformInfo);
    }
    if (name == "clGetKernelSubGroupInfoKHR") {
        return reinterpret_cast<void*>(table.clGetKernelSubGroupInfo);
    }
    return nullptr;
}

cl_icd_dispatch make_table() {
    cl_icd_dispatch table{};
    table.clGetPlatformIDs = Entry<list_platforms>::call;
    table.clGetPlatformInfo = Entry<platform_info>::query;
    table.clGetExtensionFunctionAddress = find_function;
    table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id, const char* name) {
        return find_function(name);
    };
    table.clUnloadCompiler = [] { return CL_SUCCESS; };
    table.clUnloadPlatformCompiler = [](cl_platform_id) { return CL_SUCCESS; };
    for (const auto add :
         {add_context_calls, add_device_calls, add_event_calls, add_image_calls, add_kernel_calls,
          add_launch_calls, add_memory_calls, add_program_calls, add_queue_calls, add_sampler_calls,
          add_transfer_calls, add_lacking_calls}) {
        add(table);
    }
    return table;
}

}  // namespace

const cl_icd_dispatch& dispatch_table() {
    static const cl_icd_dispatch table = make_table();
    return table;
}

}  // namespace driver

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

[[gnu::visibility("default")]] void* clGetExtensionFunctionAddress(const char* name) {
    return driver::find_function(name);
}

[[gnu::visibility("default")]] cl_int clIcdGetPlatformIDsKHR(cl_uint room, cl_platform_id* found,
                                                             cl_uint* count) {
    return driver::dispatch_table().clGetPlatformIDs(room, found, count);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
