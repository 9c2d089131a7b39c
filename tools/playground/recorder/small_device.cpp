#include "small_device.hpp"

#include <algorithm>

#include "support/layer.hpp"

namespace {

std::size_t claimed_group = 0;

cl_int device_info(cl_device_id device, cl_device_info what, std::size_t room, void* value,
                   std::size_t* size) {
    const auto claim = [&](auto number) {
        return layer::answer(&number, sizeof number, room, value, size);
    };
    switch (what) {
        case CL_DEVICE_TYPE:  // As Oclgrind's is. Chapters then use no guard zones, and time once.
            return claim(cl_device_type{CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU});
        case CL_DEVICE_VERSION:  // Chapters then launch only what the simulator can run.
            return layer::answer("OpenCL 1.2 recorder", room, value, size);
        case CL_DEVICE_VENDOR_ID:
            return claim(cl_uint{0});
        case CL_DEVICE_MAX_COMPUTE_UNITS:
            return claim(cl_uint{2});
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT:
            return claim(cl_uint{4});
        case CL_DEVICE_LOCAL_MEM_SIZE:  // The least that OpenCL allows.
            return claim(cl_ulong{32} * 1024);
        case CL_DEVICE_MAX_WORK_GROUP_SIZE:
            return claim(claimed_group);
        default:
            return layer::real.clGetDeviceInfo(device, what, room, value, size);
    }
}

cl_int kernel_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what,
                   std::size_t room, void* value, std::size_t* size) {
    const cl_int status =
        layer::real.clGetKernelWorkGroupInfo(kernel, device, what, room, value, size);
    if (status == CL_SUCCESS && what == CL_KERNEL_WORK_GROUP_SIZE && value != nullptr) {
        std::size_t& group = *static_cast<std::size_t*>(value);
        group = std::min(group, claimed_group);
    }
    return status;
}

}  // namespace

void claim_small_device(std::size_t largest_group) {
    claimed_group = largest_group;
    layer::own.clGetDeviceInfo = device_info;
    layer::own.clGetKernelWorkGroupInfo = kernel_info;
}
