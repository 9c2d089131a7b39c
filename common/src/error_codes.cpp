// The one table of error codes: the programs' hints and the troubleshooting page both come from it.
// The codes are numbers, since the headers of OpenCL 1.2 lack names for the newer ones.
#include <steps/error.hpp>

namespace steps {
namespace {

constexpr ErrorCode table[] = {
    {0, "CL_SUCCESS", "The call worked."},
    {-1, "CL_DEVICE_NOT_FOUND",
     "A driver is installed, but found no device. Check that the GPU is visible, or add a CPU "
     "driver: sudo apt install pocl-opencl-icd."},
    {-2, "CL_DEVICE_NOT_AVAILABLE",
     "The device is busy or reserved. Close the program that holds it, or choose another."},
    {-3, "CL_COMPILER_NOT_AVAILABLE",
     "This driver cannot compile source. Install its compiler package, or choose another device."},
    {-4, "CL_MEM_OBJECT_ALLOCATION_FAILURE",
     "The device's memory is full. Drivers often allocate a buffer only when it is first used. Try "
     "a smaller size."},
    {-5, "CL_OUT_OF_RESOURCES",
     "Often an earlier kernel went out of bounds: run the program under the inspector. Otherwise "
     "use smaller work-groups or less local memory."},
    {-6, "CL_OUT_OF_HOST_MEMORY",
     "The driver could not get host memory. Try a smaller size, and look for unreleased objects."},
    {-7, "CL_PROFILING_INFO_NOT_AVAILABLE",
     "Create the queue with CL_QUEUE_PROFILING_ENABLE, and wait for the event first."},
    {-8, "CL_MEM_COPY_OVERLAP",
     "The source and destination of a copy overlap. Use a second buffer."},
    {-9, "CL_IMAGE_FORMAT_MISMATCH", "A copy between images needs both to have the same format."},
    {-10, "CL_IMAGE_FORMAT_NOT_SUPPORTED",
     "Choose a format that clGetSupportedImageFormats lists, such as CL_RGBA."},
    {-11, "CL_BUILD_PROGRAM_FAILURE",
     "The kernel source does not compile. The build log says where."},
    {-12, "CL_MAP_FAILURE",
     "The region could not be mapped. Map a smaller region, or read the buffer instead."},
    {-13, "CL_MISALIGNED_SUB_BUFFER_OFFSET",
     "Start the sub-buffer at a multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN, which is given in "
     "bits."},
    {-14, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
     "A command that this one waits for has failed. Look at that command."},
    {-15, "CL_COMPILE_PROGRAM_FAILURE", "The source does not compile. The build log says where."},
    {-16, "CL_LINKER_NOT_AVAILABLE", "This driver cannot link. Build the program in one step."},
    {-17, "CL_LINK_PROGRAM_FAILURE",
     "A function is missing or defined twice. The build log names it."},
    {-18, "CL_DEVICE_PARTITION_FAILED", "The device cannot be split further. Ask for fewer parts."},
    {-19, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE", "Build the program with -cl-kernel-arg-info."},
    {-30, "CL_INVALID_VALUE",
     "An argument is invalid. Common causes are a read past the buffer's end, flags that "
     "contradict each other, and a query from a newer OpenCL version than the device has."},
    {-31, "CL_INVALID_DEVICE_TYPE", "Pass one of the CL_DEVICE_TYPE_ constants."},
    {-32, "CL_INVALID_PLATFORM", "Pass a platform that clGetPlatformIDs returned."},
    {-33, "CL_INVALID_DEVICE", "The device does not belong to this context, or to this program."},
    {-34, "CL_INVALID_CONTEXT",
     "Objects from different contexts were mixed, or the context has been released."},
    {-35, "CL_INVALID_QUEUE_PROPERTIES",
     "The device lacks this kind of queue. Ask the device which kinds it supports."},
    {-36, "CL_INVALID_COMMAND_QUEUE",
     "The queue was released or is a device queue. Some drivers also return this code after a "
     "kernel has crashed."},
    {-37, "CL_INVALID_HOST_PTR",
     "The flags CL_MEM_COPY_HOST_PTR and CL_MEM_USE_HOST_PTR need a host pointer. Without them, "
     "the pointer must be null."},
    {-38, "CL_INVALID_MEM_OBJECT",
     "The buffer was never created or has been released, or the argument is not a buffer."},
    {-39, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR",
     "This channel order and channel type cannot be combined."},
    {-40, "CL_INVALID_IMAGE_SIZE",
     "The image is larger than CL_DEVICE_IMAGE2D_MAX_WIDTH or _HEIGHT. Use a buffer."},
    {-41, "CL_INVALID_SAMPLER", "The sampler was never created or has been released."},
    {-42, "CL_INVALID_BINARY", "The binary is for another device or driver. Build from source."},
    {-43, "CL_INVALID_BUILD_OPTIONS",
     "The compiler does not know an option. Check the spelling, any -cl-std version, and the space "
     "in -D NAME=value."},
    {-44, "CL_INVALID_PROGRAM", "The program was never created or has been released."},
    {-45, "CL_INVALID_PROGRAM_EXECUTABLE",
     "The program is not built for this device. Call clBuildProgram, and check its result."},
    {-46, "CL_INVALID_KERNEL_NAME",
     "The program has no __kernel function of this name. Check the spelling."},
    {-47, "CL_INVALID_KERNEL_DEFINITION",
     "The kernel's arguments differ between the program's devices."},
    {-48, "CL_INVALID_KERNEL", "The kernel was never created or has been released."},
    {-49, "CL_INVALID_ARG_INDEX",
     "The kernel has no argument with this index. The first argument has index 0."},
    {-50, "CL_INVALID_ARG_VALUE",
     "A __local argument takes a size and a null pointer; any other argument needs a value."},
    {-51, "CL_INVALID_ARG_SIZE",
     "The argument's type differs from that of the kernel's parameter. For a float, pass 2.3f: 2.3 "
     "is a double. For an int, do not pass a size_t. cl::KernelFunctor converts for you."},
    {-52, "CL_INVALID_KERNEL_ARGS", "At least one of the kernel's arguments has not been set."},
    {-53, "CL_INVALID_WORK_DIMENSION", "A range has 1, 2 or 3 dimensions."},
    {-54, "CL_INVALID_WORK_GROUP_SIZE",
     "The local size must stay within CL_KERNEL_WORK_GROUP_SIZE and, for an OpenCL C 1.2 kernel, "
     "divide the global size. Round the global size up."},
    {-55, "CL_INVALID_WORK_ITEM_SIZE",
     "One side of the work-group is above CL_DEVICE_MAX_WORK_ITEM_SIZES."},
    {-56, "CL_INVALID_GLOBAL_OFFSET",
     "The offset plus the global size is too large for the device."},
    {-57, "CL_INVALID_EVENT_WAIT_LIST",
     "The wait list and its length disagree, or it holds an empty event."},
    {-58, "CL_INVALID_EVENT", "The event does not come from any command, or it has been released."},
    {-59, "CL_INVALID_OPERATION",
     "The device lacks this feature, or the object's flags forbid this use."},
    {-60, "CL_INVALID_GL_OBJECT", "The OpenGL object does not exist, or has no storage yet."},
    {-61, "CL_INVALID_BUFFER_SIZE",
     "The size in bytes is zero, or above CL_DEVICE_MAX_MEM_ALLOC_SIZE."},
    {-62, "CL_INVALID_MIP_LEVEL", "The texture has no such level. Use level 0."},
    {-63, "CL_INVALID_GLOBAL_WORK_SIZE",
     "A global size is too large for the device. Before OpenCL 2.1, zero is an error too."},
    {-64, "CL_INVALID_PROPERTY",
     "A property is unknown or given twice, or the list does not end in 0."},
    {-65, "CL_INVALID_IMAGE_DESCRIPTOR", "The image's type, sizes and row pitch do not agree."},
    {-66, "CL_INVALID_COMPILER_OPTIONS",
     "The compiler does not know an option. Check the spelling."},
    {-67, "CL_INVALID_LINKER_OPTIONS", "The linker does not know an option. Check the spelling."},
    {-68, "CL_INVALID_DEVICE_PARTITION_COUNT",
     "The parts add up to more compute units than the device has."},
    {-69, "CL_INVALID_PIPE_SIZE", "The packet size or count is zero, or too large."},
    {-70, "CL_INVALID_DEVICE_QUEUE",
     "A queue_t argument needs a queue made with CL_QUEUE_ON_DEVICE."},
    {-71, "CL_INVALID_SPEC_ID", "The SPIR-V module has no specialisation constant with this id."},
    {-72, "CL_MAX_SIZE_RESTRICTION_EXCEEDED",
     "The argument is larger than the kernel's SPIR-V module allows."},
    {-1001, "CL_PLATFORM_NOT_FOUND_KHR",
     "The OpenCL loader found no driver. Install your GPU's driver, or one for the CPU: sudo apt "
     "install pocl-opencl-icd. If OCL_ICD_VENDORS is set, check that it names a folder of .icd "
     "files, and ends in a slash."},
};

}  // namespace

std::span<const ErrorCode> error_codes() {
    return table;
}

ErrorCode explain(cl_int code) {
    for (const ErrorCode& entry : table) {
        if (entry.code == code) {
            return entry;
        }
    }
    return {code, "an unknown code",
            "This code is the driver's own, and is not a part of OpenCL. NVIDIA's -9999 means that "
            "a kernel went out of bounds."};
}

}  // namespace steps
