#include <vector>

#include <steps/error.hpp>
#include <steps/opencl.hpp>

using steps::check;

// The kernel is square(__global const int* in, __global int* out, const uint count).
std::vector<cl_int> create_buffers(cl_context context, cl_command_queue queue, cl_kernel kernel,
                                   const std::vector<cl_int>& values) {
    const std::size_t bytes = values.size() * sizeof(cl_int);
    cl_mem in = nullptr;   // TODO: create it, and copy `values` into it.
    cl_mem out = nullptr;  // TODO: create it.
    if (in == nullptr || out == nullptr) {
        throw steps::InputError{"the buffers have not been created"};
    }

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
