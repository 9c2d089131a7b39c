// A program that knows nothing of the course, for the inspector's tests to inspect.
//
// Usage: inspect_probe FILE[+FILE...] ELEMENTS RANGE GROUP KERNEL...
//
// It joins the files and launches each kernel in turn. A size is "64" or "32x8", and a GROUP of 0
// is left to the driver. Both arguments of a kernel have ELEMENTS ints: the first holds 0, 1, 2 and
// so on, and the second is unset.
#define CL_TARGET_OPENCL_VERSION 120

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

#include <CL/cl.h>

namespace {

void check(cl_int status) {
    if (status != CL_SUCCESS) {
        std::fprintf(stderr, "probe: OpenCL error %d\n", status);
        std::exit(3);
    }
}

std::string joined_files(const std::string& names) {
    std::string source;
    std::istringstream list{names};
    for (std::string name; std::getline(list, name, '+');) {
        std::ifstream file{name, std::ios::binary};
        source.append(std::istreambuf_iterator<char>{file}, {});
    }
    return source;
}

std::vector<std::size_t> sizes(const std::string& text) {
    std::vector<std::size_t> numbers;
    std::istringstream list{text};
    for (std::string number; std::getline(list, number, 'x');) {
        numbers.push_back(std::stoul(number));
    }
    return numbers;
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv, argv + argc);
    const std::string source = joined_files(words.at(1));
    std::vector<cl_int> numbers(std::stoul(words.at(2)));
    std::iota(numbers.begin(), numbers.end(), 0);
    const std::vector<std::size_t> range = sizes(words.at(3));
    const std::vector<std::size_t> group = sizes(words.at(4));

    cl_platform_id platform = nullptr;
    check(clGetPlatformIDs(1, &platform, nullptr));
    cl_device_id device = nullptr;
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
    cl_int status = CL_SUCCESS;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
    check(status);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    const char* text = source.c_str();
    cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
    check(clBuildProgram(program, 1, &device, "", nullptr, nullptr));

    const std::size_t bytes = numbers.size() * sizeof(cl_int);
    for (std::size_t i = 5; i < words.size(); ++i) {
        cl_mem in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, numbers.data(), nullptr);
        cl_mem out = clCreateBuffer(context, 0, bytes, nullptr, nullptr);
        cl_kernel kernel = clCreateKernel(program, words[i].c_str(), &status);
        check(status);
        check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in));
        check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out));
        check(clEnqueueNDRangeKernel(queue, kernel, static_cast<cl_uint>(range.size()), nullptr,
                                     range.data(), group[0] == 0 ? nullptr : group.data(), 0,
                                     nullptr, nullptr));
        check(clFinish(queue));
        clReleaseKernel(kernel);
        clReleaseMemObject(in);
        clReleaseMemObject(out);
    }
    std::puts("probe: done");
}
