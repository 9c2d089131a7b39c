// The calls for what the simulated GPU lacks. Each fails as the specification says, and is named.
#include <array>
#include <cstring>
#include <tuple>

#include "simulator/driver/entry.hpp"
#include "simulator/driver/service.hpp"

namespace driver {
namespace {

constexpr char svm[] = "shared virtual memory";
constexpr char pipes[] = "pipes";
constexpr char il[] = "programs in an intermediate language such as SPIR-V";
constexpr char sub_devices[] = "sub-devices";
constexpr char built_in_kernels[] = "built-in kernels";
constexpr char native_kernels[] = "native kernels";
constexpr char graphics[] = "objects shared with a graphics library";
constexpr char queue_changes[] = "clSetCommandQueueProperty";
constexpr char program_callbacks[] = "clSetProgramReleaseCallback";

/// Fits any entry. A call that gives an object has the place for its code last.
template <const char* What, cl_int Code = CL_INVALID_OPERATION, class Result, class... Parameters>
Result lacking(Parameters... parameters) {
    guarded([] { lack(What, Code); });
    [[maybe_unused]] const auto last = std::get<sizeof...(parameters) - 1>(std::tie(parameters...));
    if constexpr (std::is_same_v<decltype(last), cl_int* const>) {
        tell(last, Code);
    }
    if constexpr (std::is_pointer_v<Result>) {
        return nullptr;
    } else {
        return static_cast<Result>(Code);
    }
}

/// A query that fails is no refusal.
template <cl_int Code, class... Parameters>
cl_int unanswered(Parameters... /*parameters*/) {
    return Code;
}

/// Those for Direct3D have no type off Windows, and newer headers may add more.
void fill_the_rest(cl_icd_dispatch& table) {
    using Any = cl_int (*)(void*);
    std::array<Any, sizeof table / sizeof(Any)> entries{};
    std::memcpy(entries.data(), &table, sizeof table);
    for (Any& entry : entries) {
        if (entry == nullptr) {
            entry = lacking<graphics>;
        }
    }
    std::memcpy(&table, entries.data(), sizeof table);
}

}  // namespace

void add_lacking_calls(cl_icd_dispatch& table) {
    table.clSVMAlloc = lacking<svm>;
    table.clSVMFree = lacking<svm>;
    table.clEnqueueSVMFree = lacking<svm>;
    table.clEnqueueSVMMemcpy = lacking<svm>;
    table.clEnqueueSVMMemFill = lacking<svm>;
    table.clEnqueueSVMMap = lacking<svm>;
    table.clEnqueueSVMUnmap = lacking<svm>;
    table.clEnqueueSVMMigrateMem = lacking<svm>;
    table.clSetKernelArgSVMPointer = lacking<svm>;
    table.clSetKernelExecInfo = lacking<svm>;
    table.clCreatePipe = lacking<pipes>;
    table.clCreateProgramWithIL = lacking<il>;
    table.clSetProgramSpecializationConstant = lacking<il>;
    table.clCreateSubDevices = lacking<sub_devices, CL_INVALID_VALUE>;
    table.clCreateSubDevicesEXT = lacking<sub_devices, CL_INVALID_VALUE>;
    table.clCreateProgramWithBuiltInKernels = lacking<built_in_kernels, CL_INVALID_VALUE>;
    table.clEnqueueNativeKernel = lacking<native_kernels>;
    table.clSetCommandQueueProperty = lacking<queue_changes>;
    table.clSetProgramReleaseCallback = lacking<program_callbacks>;

    table.clCreateFromGLBuffer = lacking<graphics, CL_INVALID_CONTEXT>;
    table.clCreateFromGLTexture = lacking<graphics, CL_INVALID_CONTEXT>;
    table.clCreateFromGLTexture2D = lacking<graphics, CL_INVALID_CONTEXT>;
    table.clCreateFromGLTexture3D = lacking<graphics, CL_INVALID_CONTEXT>;
    table.clCreateFromGLRenderbuffer = lacking<graphics, CL_INVALID_CONTEXT>;
    table.clCreateEventFromGLsyncKHR = lacking<graphics, CL_INVALID_CONTEXT>;
    table.clEnqueueAcquireGLObjects = lacking<graphics, CL_INVALID_CONTEXT>;
    table.clEnqueueReleaseGLObjects = lacking<graphics, CL_INVALID_CONTEXT>;
    table.clCreateFromEGLImageKHR = lacking<graphics>;
    table.clCreateEventFromEGLSyncKHR = lacking<graphics>;
    table.clEnqueueAcquireEGLObjectsKHR = lacking<graphics>;
    table.clEnqueueReleaseEGLObjectsKHR = lacking<graphics>;

    table.clGetPipeInfo = unanswered<CL_INVALID_MEM_OBJECT>;
    table.clGetHostTimer = unanswered<CL_INVALID_OPERATION>;
    table.clGetDeviceAndHostTimer = unanswered<CL_INVALID_OPERATION>;
    table.clGetGLObjectInfo = unanswered<CL_INVALID_GL_OBJECT>;
    table.clGetGLTextureInfo = unanswered<CL_INVALID_GL_OBJECT>;
    table.clGetGLContextInfoKHR = unanswered<CL_INVALID_OPERATION>;
    fill_the_rest(table);
}

}  // namespace driver
