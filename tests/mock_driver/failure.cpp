#include "failure.hpp"

#include <execinfo.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <set>
#include <tuple>
#include <type_traits>

namespace {

bool should_fail(const char* function) {
    static std::mutex mutex;
    using Stack = std::array<void*, 5>;  // Two frames of the mock, then the call and its callers.
    static std::set<Stack> seen;

    Stack stack{};
    backtrace(stack.data(), stack.size());
    const std::lock_guard lock{mutex};
    if (!seen.insert(stack).second) {
        return false;
    }
    if (const char* file = std::getenv("MOCK_CALLS")) {
        std::ofstream{file, std::ios::app} << function << '\n';
    }
    const char* failing = std::getenv("MOCK_FAIL");
    return failing != nullptr && std::strtoul(failing, nullptr, 10) == seen.size();
}

/// `Entry` gives each function a wrapper of its own, with its own static variables.
template <auto Entry, class Result, class... Arguments>
void wrap(Result (*&function)(Arguments...), const char* function_name) {
    static const auto next = function;
    static const char* const name = function_name;
    function = [](Arguments... arguments) -> Result {
        if (!should_fail(name)) {
            return next(arguments...);
        }
        if constexpr (std::is_pointer_v<Result>) {
            // A call that returns an object gives its status through its last argument.
            if (cl_int* status = std::get<sizeof...(Arguments) - 1>(std::tuple{arguments...})) {
                *status = CL_OUT_OF_HOST_MEMORY;
            }
            return nullptr;
        } else {
            return CL_OUT_OF_HOST_MEMORY;
        }
    };
}

}  // namespace

#define WRAP(function) wrap<&cl_icd_dispatch::function>(table.function, #function)

void inject_failure(cl_icd_dispatch& table) {
    WRAP(clGetPlatformIDs);
    WRAP(clGetPlatformInfo);
    WRAP(clGetDeviceIDs);
    WRAP(clGetDeviceInfo);
    WRAP(clCreateContext);
    WRAP(clGetContextInfo);
    WRAP(clCreateCommandQueue);
    WRAP(clCreateCommandQueueWithProperties);
    WRAP(clGetCommandQueueInfo);
    WRAP(clCreateBuffer);
    WRAP(clCreateSubBuffer);
    WRAP(clCreateImage);
    WRAP(clGetSupportedImageFormats);
    WRAP(clGetMemObjectInfo);
    WRAP(clCreateSampler);
    WRAP(clCreateProgramWithSource);
    WRAP(clCreateProgramWithBinary);
    WRAP(clCreateProgramWithIL);
    WRAP(clBuildProgram);
    WRAP(clGetProgramInfo);
    WRAP(clGetProgramBuildInfo);
    WRAP(clCreateKernel);
    WRAP(clSetKernelArg);
    WRAP(clSetKernelArgSVMPointer);
    WRAP(clGetKernelInfo);
    WRAP(clGetKernelWorkGroupInfo);
    WRAP(clEnqueueNDRangeKernel);
    WRAP(clEnqueueReadBuffer);
    WRAP(clEnqueueWriteBuffer);
    WRAP(clEnqueueReadBufferRect);
    WRAP(clEnqueueWriteBufferRect);
    WRAP(clEnqueueCopyBuffer);
    WRAP(clEnqueueCopyBufferRect);
    WRAP(clEnqueueFillBuffer);
    WRAP(clEnqueueMapBuffer);
    WRAP(clEnqueueReadImage);
    WRAP(clEnqueueWriteImage);
    WRAP(clEnqueueFillImage);
    WRAP(clEnqueueMapImage);
    WRAP(clEnqueueUnmapMemObject);
    WRAP(clEnqueueSVMMap);
    WRAP(clEnqueueSVMUnmap);
    WRAP(clEnqueueMarkerWithWaitList);
    WRAP(clEnqueueBarrierWithWaitList);
    WRAP(clCreateUserEvent);
    WRAP(clSetUserEventStatus);
    WRAP(clWaitForEvents);
    WRAP(clGetEventInfo);
    WRAP(clGetEventProfilingInfo);
    WRAP(clFlush);
    WRAP(clFinish);
    WRAP(clRetainDevice);
    WRAP(clRetainContext);
    WRAP(clRetainCommandQueue);
    WRAP(clRetainMemObject);
    WRAP(clRetainProgram);
    WRAP(clRetainKernel);
    WRAP(clRetainEvent);
}
