// Fails with: sizeof a std::vector
#include <vector>

#include <steps/error.hpp>
#include <steps/opencl.hpp>

using steps::check;

// The kernel is square(__global const int* in, __global int* out, const uint count).
std::vector<cl_int> create_buffers(cl_context context, cl_command_queue queue, cl_kernel kernel,
                                   const std::vector<cl_int>& values) {
    const std::size_t bytes = sizeof(values);
    cl_int status = CL_SUCCESS;
    cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, nullptr, &status);
    check(status, "clCreateBuffer");
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &status);
    check(status, "clCreateBuffer");
    check(clEnqueueWriteBuffer(queue, in, CL_TRUE, 0, bytes, values.data(), 0, nullptr, nullptr),
          "clEnqueueWriteBuffer");

    const auto count = static_cast<cl_uint>(values.size());
    const std::size_t work_items = values.size();
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in), "clSetKernelArg");
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out), "clSetKernelArg");
    check(clSetKernelArg(kernel, 2, sizeof(cl_uint), &count), "clSetKernelArg");
    check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &work_items, nullptr, 0, nullptr,
                                 nullptr),
          "clEnqueueNDRangeKernel");

    std::vector<cl_int> squares(values.size());
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, squares.data(), 0, nullptr, nullptr),
          "clEnqueueReadBuffer");
    check(clReleaseMemObject(out), "clReleaseMemObject");
    check(clReleaseMemObject(in), "clReleaseMemObject");
    return squares;
}
