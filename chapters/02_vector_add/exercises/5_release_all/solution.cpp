#include <vector>

#include <steps/error.hpp>
#include <steps/opencl.hpp>

using steps::check;

// The program holds count_up(__global int* out), which writes each element's index to it.
std::vector<cl_int> release_all(cl_context context, cl_device_id device, cl_program program,
                                std::size_t count) {
    const std::size_t bytes = count * sizeof(cl_int);
    cl_int status = CL_SUCCESS;
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "clCreateCommandQueue");
    cl_kernel kernel = clCreateKernel(program, "count_up", &status);
    check(status, "clCreateKernel");
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &status);
    check(status, "clCreateBuffer");

    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &out), "clSetKernelArg");
    check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &count, nullptr, 0, nullptr, nullptr),
          "clEnqueueNDRangeKernel");
    std::vector<cl_int> numbers(count);
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, numbers.data(), 0, nullptr, nullptr),
          "clEnqueueReadBuffer");

    check(clReleaseMemObject(out), "clReleaseMemObject");
    check(clReleaseKernel(kernel), "clReleaseKernel");
    check(clReleaseCommandQueue(queue), "clReleaseCommandQueue");
    return numbers;
}
