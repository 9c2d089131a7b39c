#include <vector>

#include <steps/error.hpp>
#include <steps/opencl.hpp>

using steps::check;

// The kernel's arguments are set already: it writes `count` floats to `buffer`.
std::vector<float> read_back(cl_command_queue queue, cl_kernel kernel, cl_mem buffer,
                             std::size_t count) {
    check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &count, nullptr, 0, nullptr, nullptr),
          "clEnqueueNDRangeKernel");

    std::vector<float> values(count);
    check(
        clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, count, values.data(), 0, nullptr, nullptr),
        "clEnqueueReadBuffer");
    return values;
}
