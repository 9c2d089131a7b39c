#include <algorithm>

#include <steps/error.hpp>
#include <steps/opencl.hpp>

cl_command_queue device_queue(cl_context context, cl_device_id device, cl_ulong bytes) {
    cl_uint largest = 0;
    steps::check(clGetDeviceInfo(device, CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, sizeof largest,
                                 &largest, nullptr),
                 "clGetDeviceInfo");
    const cl_queue_properties kind =
        CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, kind, CL_QUEUE_SIZE,
                                              std::min<cl_ulong>(bytes, largest), 0};
    cl_int status = CL_SUCCESS;
    cl_command_queue queue =
        clCreateCommandQueueWithProperties(context, device, properties, &status);
    steps::check(status, "clCreateCommandQueueWithProperties");
    return queue;
}
