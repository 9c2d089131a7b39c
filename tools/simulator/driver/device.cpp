// What the device says of itself. Sizes that the engine does not fix are those of a small GPU.
#include "simulator/driver/device.hpp"

#include <algorithm>

#include "simulator/driver/service.hpp"

namespace driver {
namespace {

constexpr cl_device_fp_config exact_arithmetic = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_FMA |
                                                 CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO |
                                                 CL_FP_ROUND_TO_INF;

constexpr cl_device_atomic_capabilities atomics =
    CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
    CL_DEVICE_ATOMIC_ORDER_SEQ_CST | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
    CL_DEVICE_ATOMIC_SCOPE_DEVICE;

constexpr cl_name_version languages[] = {{CL_MAKE_VERSION(1, 0, 0), "OpenCL C"},
                                         {CL_MAKE_VERSION(1, 1, 0), "OpenCL C"},
                                         {CL_MAKE_VERSION(1, 2, 0), "OpenCL C"},
                                         {CL_MAKE_VERSION(3, 0, 0), "OpenCL C"}};

Answer device_info(Device& /*device*/, cl_device_info what) {
    using std::size_t;
    // clang-format off
    switch (what) {
        case CL_DEVICE_NAME: return "Simulated GPU";
        case CL_DEVICE_TYPE: return cl_device_type{CL_DEVICE_TYPE_GPU};
        case CL_DEVICE_VENDOR: return std::string{vendor_name};
        case CL_DEVICE_PLATFORM: return the_platform();
        case CL_DEVICE_PROFILE: return "FULL_PROFILE";
        case CL_DRIVER_VERSION: return "1.0";
        case CL_DEVICE_VERSION: return std::string{opencl_version};
        case CL_DEVICE_NUMERIC_VERSION: return cl_version{CL_MAKE_VERSION(3, 0, 0)};
        case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: return "v0000-01-01-00";
        case CL_DEVICE_OPENCL_C_VERSION: return "OpenCL C 1.2 ";
        case CL_DEVICE_OPENCL_C_ALL_VERSIONS: return languages;
        case CL_DEVICE_OPENCL_C_FEATURES:
            return with_version(engine().features, CL_MAKE_VERSION(3, 0, 0));
        case CL_DEVICE_EXTENSIONS: return engine().extensions;
        case CL_DEVICE_EXTENSIONS_WITH_VERSION:
            return with_version(engine().extensions, CL_MAKE_VERSION(1, 0, 0));
        case CL_DEVICE_EXECUTION_CAPABILITIES: return cl_bitfield{CL_EXEC_KERNEL};
        case CL_DEVICE_ADDRESS_BITS: return cl_uint{64};
        case CL_DEVICE_MAX_COMPUTE_UNITS: return cl_uint{4};
        case CL_DEVICE_MAX_CLOCK_FREQUENCY: return cl_uint{1000};
        case CL_DEVICE_PROFILING_TIMER_RESOLUTION: return size_t{1};
        case CL_DEVICE_SINGLE_FP_CONFIG:
            return exact_arithmetic | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
        case CL_DEVICE_DOUBLE_FP_CONFIG: return exact_arithmetic;
        case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: return atomics;
        case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES: return atomics | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM;

        case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: return cl_uint{3};
        case CL_DEVICE_MAX_WORK_GROUP_SIZE: return engine().largest_group;
        case CL_DEVICE_MAX_WORK_ITEM_SIZES: return std::vector(3, engine().largest_group);
        case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return engine().sub_group_size;
        case CL_DEVICE_MAX_NUM_SUB_GROUPS:
            return static_cast<cl_uint>(engine().largest_group / engine().sub_group_size);

        case CL_DEVICE_GLOBAL_MEM_SIZE: return cl_ulong{4 * largest_buffer};
        case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return cl_ulong{largest_buffer};
        case CL_DEVICE_MEM_BASE_ADDR_ALIGN: return cl_uint{8 * base_alignment};
        case CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: return cl_uint{base_alignment};
        case CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: return cl_uint{CL_READ_WRITE_CACHE};
        case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE: return cl_ulong{mebibyte};
        case CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE: return cl_uint{128};
        case CL_DEVICE_LOCAL_MEM_TYPE: return cl_uint{CL_LOCAL};
        case CL_DEVICE_LOCAL_MEM_SIZE: return cl_ulong{local_memory};
        case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: return cl_ulong{engine().constant_bytes};
        case CL_DEVICE_MAX_CONSTANT_ARGS: return cl_uint{8};
        case CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE:
        case CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE: return 64 * kibibyte;
        case CL_DEVICE_MAX_PARAMETER_SIZE: return 4 * kibibyte;
        case CL_DEVICE_PRINTF_BUFFER_SIZE: return engine().printed_bytes;

        case CL_DEVICE_IMAGE2D_MAX_WIDTH:
        case CL_DEVICE_IMAGE2D_MAX_HEIGHT: return largest_image_side;
        case CL_DEVICE_IMAGE3D_MAX_WIDTH:
        case CL_DEVICE_IMAGE3D_MAX_HEIGHT:
        case CL_DEVICE_IMAGE3D_MAX_DEPTH:
        case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE: return largest_image_depth;
        case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE: return largest_buffer;
        case CL_DEVICE_MAX_READ_IMAGE_ARGS:
        case CL_DEVICE_MAX_WRITE_IMAGE_ARGS:
        case CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS: return cl_uint{128};
        case CL_DEVICE_MAX_SAMPLERS: return cl_uint{32};

        case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES:
        case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES: return queue_abilities;
        case CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE: return preferred_device_queue;
        case CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE: return largest_device_queue;
        case CL_DEVICE_MAX_ON_DEVICE_EVENTS: return engine().device_events;
        case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES:
            return cl_bitfield{CL_DEVICE_QUEUE_SUPPORTED | CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT};

        // One, or true.
        case CL_DEVICE_AVAILABLE:
        case CL_DEVICE_COMPILER_AVAILABLE:
        case CL_DEVICE_LINKER_AVAILABLE:
        case CL_DEVICE_ENDIAN_LITTLE:
        case CL_DEVICE_IMAGE_SUPPORT:
        case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
        case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
        case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
        case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC:
        case CL_DEVICE_MAX_ON_DEVICE_QUEUES:
        case CL_DEVICE_REFERENCE_COUNT:
        case CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR:
        case CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT:
        case CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT:
        case CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG:
        case CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT:
        case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR:
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT:
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_INT:
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG:
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT:
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: return cl_uint{1};

        // None, or false.
        case CL_DEVICE_VENDOR_ID:
        case CL_DEVICE_ERROR_CORRECTION_SUPPORT:
        case CL_DEVICE_HOST_UNIFIED_MEMORY:
        case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
        case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF:
        case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
        case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT:
        case CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT:
        case CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT:
        case CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT:
        case CL_DEVICE_PARTITION_MAX_SUB_DEVICES:
        case CL_DEVICE_PIPE_SUPPORT:
        case CL_DEVICE_MAX_PIPE_ARGS:
        case CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS:
        case CL_DEVICE_PIPE_MAX_PACKET_SIZE: return cl_uint{0};
        case CL_DEVICE_HALF_FP_CONFIG:
        case CL_DEVICE_SVM_CAPABILITIES:
        case CL_DEVICE_PARTITION_AFFINITY_DOMAIN: return cl_bitfield{0};
        case CL_DEVICE_PARENT_DEVICE: return cl_device_id{};
        case CL_DEVICE_PARTITION_PROPERTIES:
        case CL_DEVICE_PARTITION_TYPE: return cl_device_partition_property{0};
        case CL_DEVICE_IL_VERSION:
        case CL_DEVICE_BUILT_IN_KERNELS: return "";
        case CL_DEVICE_ILS_WITH_VERSION:
        case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION: return std::vector<cl_name_version>{};
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

void list_devices(cl_platform_id /*platform*/, cl_device_type type, cl_uint room,
                  cl_device_id* devices, cl_uint* count) {
    require(devices != nullptr ? room > 0 : count != nullptr, CL_INVALID_VALUE);
    tell(count, 0);
    check_device_type(type);
    tell(devices, the_device());
    tell(count, 1);
}

/// Only sub-devices count their references.
void keep_device(Device& /*device*/) {}

}  // namespace

void check_device_type(cl_device_type type) {
    const bool is_known = type != 0 && type < 2 * CL_DEVICE_TYPE_CUSTOM;
    require(is_known || static_cast<cl_uint>(type) == CL_DEVICE_TYPE_ALL, CL_INVALID_DEVICE_TYPE);
    require((type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT)) != 0, CL_DEVICE_NOT_FOUND);
}

void check_devices(cl_uint count, const cl_device_id* devices) {
    require((count == 0) == (devices == nullptr), CL_INVALID_VALUE);
    for (cl_uint i = 0; i < count; ++i) {
        Device::from(devices[i]);
    }
}

std::vector<cl_name_version> with_version(const std::string& names, cl_version version) {
    std::vector<cl_name_version> list;
    for (std::size_t start = 0; start < names.size();) {
        const std::size_t end = std::min(names.find(' ', start), names.size());
        list.push_back({version, {}});
        names.substr(start, end - start).copy(list.back().name, sizeof list.back().name - 1);
        start = end + 1;
    }
    return list;
}

void add_device_calls(cl_icd_dispatch& table) {
    table.clGetDeviceIDs = Entry<list_devices>::call;
    table.clGetDeviceInfo = Entry<device_info>::query;
    table.clRetainDevice = table.clRetainDeviceEXT = Entry<keep_device>::call;
    table.clReleaseDevice = table.clReleaseDeviceEXT = Entry<keep_device>::call;
}

}  // namespace driver
