#include <algorithm>

#include <steps/error.hpp>
#include <steps/opencl.hpp>

cl_command_queue device_queue(cl_context context, cl_device_id device, cl_ulong bytes) {
    // TODO: the list is pairs of a name and a value, and ends with 0.
    const cl_queue_properties properties[] = {0};
    cl_int status = CL_SUCCESS;
    cl_command_queue queue =
        clCreateCommandQueueWithProperties(context, device, properties, &status);
    steps::check(status, "clCreateCommandQueueWithProperties");
    return queue;
}
