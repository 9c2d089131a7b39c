// A stand-in for drivers that no test machine has. It is a layer: the loader passes it every call
// (OPENCL_LAYERS names it), and it passes on to the real driver those that it does not fake.
//
//   MOCK_DRIVER=empty-platform   a platform with no device comes first
//   MOCK_DRIVER=opencl-1.2       platforms and devices claim that version, and refuse newer calls
//   MOCK_DRIVER=opencl-2.1       likewise
//   MOCK_DRIVER=no-images        devices have no image support
//   MOCK_DRIVER=amd              devices have AMD's vendor id
//   MOCK_DRIVER=groups-of-one    every kernel takes groups of one work-item, and refuses larger
//   MOCK_DRIVER=ticks            events count in ticks of 125/3 ns, and the second fill is held up
//   MOCK_DRIVER=reserves-local-memory   of 32 KiB, each kernel takes 4 bytes before its arguments
//   MOCK_DRIVER=old-gpu          an OpenCL 1.1 GPU comes first, which can only be asked about
//   MOCK_DRIVER=unavailable-gpu  likewise, with a GPU that is not available
//   MOCK_DRIVER=coarse-svm       shared virtual memory must be mapped; see coarse_svm.hpp
//   MOCK_DRIVER=updated          the driver has another version
//   MOCK_DRIVER=spirv-1.2        devices list that version of SPIR-V, and no other
//   MOCK_DRIVER=refuses-binaries no program binary is valid
//   MOCK_DRIVER=stops-a-build    SIGTERM comes during a build, if the program has a temporary file
//
// failure.hpp adds a failing call to any of these.
#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <thread>

#include "coarse_svm.hpp"
#include "failure.hpp"
#include "support/layer.hpp"

namespace {

using layer::answer;
using layer::real;

cl_icd_dispatch& mock = layer::own;

// Only its address matters: no call on this platform gets past the layer.
int empty_platform_object;
const auto empty_platform = reinterpret_cast<cl_platform_id>(&empty_platform_object);

const char* claimed_version = nullptr;

void add_empty_platform() {
    mock.clGetPlatformIDs = [](cl_uint room, cl_platform_id* platforms, cl_uint* count) {
        if (room > 0) {
            platforms[0] = empty_platform;
        }
        cl_uint others = 0;
        const cl_int status = room > 1 ? real.clGetPlatformIDs(room - 1, platforms + 1, &others)
                                       : real.clGetPlatformIDs(0, nullptr, &others);
        if (count != nullptr) {
            *count = others + 1;
        }
        return status;
    };
    mock.clGetPlatformInfo = [](cl_platform_id platform, cl_platform_info what, std::size_t room,
                                void* value, std::size_t* size) {
        return platform == empty_platform
                   ? answer("OpenCL 1.2 Empty", room, value, size)
                   : real.clGetPlatformInfo(platform, what, room, value, size);
    };
    mock.clGetDeviceIDs = [](cl_platform_id platform, cl_device_type type, cl_uint room,
                             cl_device_id* devices, cl_uint* count) {
        return platform == empty_platform
                   ? CL_DEVICE_NOT_FOUND
                   : real.clGetDeviceIDs(platform, type, room, devices, count);
    };
}

void claim_version(const char* version) {
    claimed_version = version;
    mock.clGetPlatformInfo = [](cl_platform_id platform, cl_platform_info what, std::size_t room,
                                void* value, std::size_t* size) {
        return what == CL_PLATFORM_VERSION
                   ? answer(claimed_version, room, value, size)
                   : real.clGetPlatformInfo(platform, what, room, value, size);
    };
    mock.clGetDeviceInfo = [](cl_device_id device, cl_device_info what, std::size_t room,
                              void* value, std::size_t* size) {
        // Queries are numbered in the order that they were added, and extensions start at 0x2000.
        const cl_device_info first_unknown =
            std::string_view{claimed_version}.starts_with("OpenCL 1")
                ? CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS
                : CL_DEVICE_NUMERIC_VERSION;
        if (what >= first_unknown && what < 0x2000) {
            return CL_INVALID_VALUE;
        }
        return what == CL_DEVICE_VERSION ? answer(claimed_version, room, value, size)
                                         : real.clGetDeviceInfo(device, what, room, value, size);
    };
}

void remove_newer_calls() {
    // A real 1.2 driver has no such entry, so the loader would jump to a null pointer.
    mock.clCreateCommandQueueWithProperties = [](cl_context, cl_device_id,
                                                 const cl_queue_properties*,
                                                 cl_int*) -> cl_command_queue { std::abort(); };
    mock.clCreateProgramWithIL = [](cl_context, const void*, std::size_t, cl_int*) -> cl_program {
        std::abort();
    };
    mock.clSVMAlloc = [](cl_context, cl_svm_mem_flags, std::size_t, cl_uint) -> void* {
        std::abort();
    };
}

void remove_images() {
    mock.clGetDeviceInfo = [](cl_device_id device, cl_device_info what, std::size_t room,
                              void* value, std::size_t* size) {
        const cl_bool no = CL_FALSE;
        return what == CL_DEVICE_IMAGE_SUPPORT
                   ? answer(&no, sizeof no, room, value, size)
                   : real.clGetDeviceInfo(device, what, room, value, size);
    };
    mock.clCreateImage = [](cl_context, cl_mem_flags, const cl_image_format*, const cl_image_desc*,
                            void*, cl_int* status) -> cl_mem {
        *status = CL_INVALID_OPERATION;
        return nullptr;
    };
}

void claim_amd() {
    mock.clGetDeviceInfo = [](cl_device_id device, cl_device_info what, std::size_t room,
                              void* value, std::size_t* size) {
        const cl_uint amd = 0x1002;
        return what == CL_DEVICE_VENDOR_ID ? answer(&amd, sizeof amd, room, value, size)
                                           : real.clGetDeviceInfo(device, what, room, value, size);
    };
}

void claim_update() {
    mock.clGetDeviceInfo = [](cl_device_id device, cl_device_info what, std::size_t room,
                              void* value, std::size_t* size) {
        return what == CL_DRIVER_VERSION ? answer("updated", room, value, size)
                                         : real.clGetDeviceInfo(device, what, room, value, size);
    };
}

void claim_spirv() {
    mock.clGetDeviceInfo = [](cl_device_id device, cl_device_info what, std::size_t room,
                              void* value, std::size_t* size) {
        return what == CL_DEVICE_IL_VERSION ? answer("SPIR-V_1.2 ", room, value, size)
                                            : real.clGetDeviceInfo(device, what, room, value, size);
    };
    mock.clCreateProgramWithIL = [](cl_context, const void*, std::size_t,
                                    cl_int* status) -> cl_program {
        *status = CL_INVALID_VALUE;  // The real driver may be unable to try.
        return nullptr;
    };
}

void refuse_binaries() {
    mock.clCreateProgramWithBinary = [](cl_context, cl_uint, const cl_device_id*,
                                        const std::size_t*, const unsigned char**, cl_int*,
                                        cl_int* status) -> cl_program {
        *status = CL_INVALID_BINARY;
        return nullptr;
    };
}

void limit_groups_to_one() {
    mock.clGetKernelWorkGroupInfo = [](cl_kernel kernel, cl_device_id device,
                                       cl_kernel_work_group_info what, std::size_t room,
                                       void* value, std::size_t* size) {
        const std::size_t one = 1;
        return what == CL_KERNEL_WORK_GROUP_SIZE
                   ? answer(&one, sizeof one, room, value, size)
                   : real.clGetKernelWorkGroupInfo(kernel, device, what, room, value, size);
    };
    mock.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, cl_uint sides,
                                     const std::size_t* offset, const std::size_t* range,
                                     const std::size_t* group, cl_uint waits,
                                     const cl_event* wait_for, cl_event* done) {
        if (group != nullptr && *std::max_element(group, group + sides) > 1) {
            return CL_INVALID_WORK_GROUP_SIZE;
        }
        return real.clEnqueueNDRangeKernel(queue, kernel, sides, offset, range, group, waits,
                                           wait_for, done);
    };
}

void count_ticks() {
    // As on a busy machine. The ticks of so long a time could pass for the nanoseconds of a pause.
    mock.clEnqueueFillBuffer = [](auto... arguments) {
        static int fills = 0;
        if (++fills == 2) {
            std::this_thread::sleep_for(std::chrono::milliseconds{100});
        }
        return real.clEnqueueFillBuffer(arguments...);
    };
    mock.clGetEventProfilingInfo = [](cl_event event, cl_profiling_info what, std::size_t room,
                                      void* value, std::size_t* size) {
        const cl_int status = real.clGetEventProfilingInfo(event, what, room, value, size);
        if (status == CL_SUCCESS && value != nullptr) {
            *static_cast<cl_ulong*>(value) = *static_cast<cl_ulong*>(value) / 125 * 3;
        }
        return status;
    };
}

void stop_a_build() {
    mock.clBuildProgram = [](auto... arguments) {
        if (!std::filesystem::is_empty(std::filesystem::temp_directory_path())) {
            std::raise(SIGTERM);
        }
        return real.clBuildProgram(arguments...);
    };
}

void reserve_local_memory() {
    static constexpr cl_ulong total = 32 * 1024;
    static constexpr cl_ulong reserved = 4;
    mock.clGetDeviceInfo = [](cl_device_id device, cl_device_info what, std::size_t room,
                              void* value, std::size_t* size) {
        return what == CL_DEVICE_LOCAL_MEM_SIZE
                   ? answer(&total, sizeof total, room, value, size)
                   : real.clGetDeviceInfo(device, what, room, value, size);
    };
    mock.clGetKernelWorkGroupInfo = [](cl_kernel kernel, cl_device_id device,
                                       cl_kernel_work_group_info what, std::size_t room,
                                       void* value, std::size_t* size) {
        return what == CL_KERNEL_LOCAL_MEM_SIZE
                   ? answer(&reserved, sizeof reserved, room, value, size)
                   : real.clGetKernelWorkGroupInfo(kernel, device, what, room, value, size);
    };
    mock.clSetKernelArg = [](cl_kernel kernel, cl_uint index, std::size_t bytes,
                             const void* value) {
        return value == nullptr && bytes + reserved > total
                   ? CL_OUT_OF_RESOURCES
                   : real.clSetKernelArg(kernel, index, bytes, value);
    };
}

// Like the empty platform, only its address matters. It answers as the first real device does.
int unusable_gpu_object;
const auto unusable_gpu = reinterpret_cast<cl_device_id>(&unusable_gpu_object);
cl_device_id first_real_device = nullptr;
bool gpu_is_old = false;

void add_unusable_gpu(bool is_old) {
    gpu_is_old = is_old;
    mock.clGetDeviceIDs = [](cl_platform_id platform, cl_device_type type, cl_uint room,
                             cl_device_id* devices, cl_uint* count) {
        const cl_int status = real.clGetDeviceIDs(platform, type, 1, &first_real_device, nullptr);
        const cl_device_id both[] = {unusable_gpu, first_real_device};
        std::copy_n(both, std::min<cl_uint>(room, 2), devices);
        if (count != nullptr) {
            *count = 2;
        }
        return status;
    };
    mock.clRetainDevice = [](cl_device_id) { return CL_SUCCESS; };
    mock.clReleaseDevice = mock.clRetainDevice;
    mock.clGetDeviceInfo = [](cl_device_id device, cl_device_info what, std::size_t room,
                              void* value, std::size_t* size) {
        const cl_device_type gpu = CL_DEVICE_TYPE_GPU;
        const cl_bool available = gpu_is_old ? CL_TRUE : CL_FALSE;
        switch (device == unusable_gpu ? what : 0) {
            case CL_DEVICE_NAME:
                return answer("Unusable GPU", room, value, size);
            case CL_DEVICE_TYPE:
                return answer(&gpu, sizeof gpu, room, value, size);
            case CL_DEVICE_AVAILABLE:
                return answer(&available, sizeof available, room, value, size);
            case CL_DEVICE_VERSION:
                return answer(gpu_is_old ? "OpenCL 1.1 Mesa" : "OpenCL 1.2 mock", room, value,
                              size);
            default:
                return real.clGetDeviceInfo(device == unusable_gpu ? first_real_device : device,
                                            what, room, value, size);
        }
    };
}

}  // namespace

void layer::install() {
    const char* variable = std::getenv("MOCK_DRIVER");
    const std::string_view kind = variable != nullptr ? variable : "";
    if (kind == "empty-platform") {
        add_empty_platform();
    } else if (kind == "opencl-1.2") {
        claim_version("OpenCL 1.2 mock");
        remove_newer_calls();
    } else if (kind == "opencl-2.1") {
        claim_version("OpenCL 2.1 (Build 0)");
    } else if (kind == "no-images") {
        remove_images();
    } else if (kind == "amd") {
        claim_amd();
    } else if (kind == "groups-of-one") {
        limit_groups_to_one();
    } else if (kind == "ticks") {
        count_ticks();
    } else if (kind == "reserves-local-memory") {
        reserve_local_memory();
    } else if (kind == "old-gpu" || kind == "unavailable-gpu") {
        add_unusable_gpu(kind == "old-gpu");
    } else if (kind == "coarse-svm") {
        enforce_coarse_svm();
    } else if (kind == "updated") {
        claim_update();
    } else if (kind == "spirv-1.2") {
        claim_spirv();
    } else if (kind == "refuses-binaries") {
        refuse_binaries();
    } else if (kind == "stops-a-build") {
        stop_a_build();
    }
    inject_failure(mock);
}
