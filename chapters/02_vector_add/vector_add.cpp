#include "vector_add.hpp"

#include <fstream>
#include <iterator>

#include <steps/build_log.hpp>
#include <steps/error.hpp>

namespace vector_add {
namespace {

using steps::check;

// [begin build]
std::string build_log(cl_program program, cl_device_id device) {
    std::size_t bytes = 0;
    check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &bytes),
          "clGetProgramBuildInfo");
    std::vector<char> log(bytes + 1);
    check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, bytes, log.data(), nullptr),
          "clGetProgramBuildInfo");
    return log.data();
}

cl_program build(cl_context context, cl_device_id device, const Source& source) {
    const char* text = source.text.c_str();
    cl_int status = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, &status);
    check(status, "clCreateProgramWithSource");

    status = clBuildProgram(program, 1, &device, "", nullptr, nullptr);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
        throw steps::EnvironmentError{
            "clBuildProgram failed with CL_BUILD_PROGRAM_FAILURE (-11). The log:\n" +
            steps::locate_in_files(build_log(program, device), {{source.name, source.text}})};
    }
    check(status, "clBuildProgram");
    return program;
}
// [end build]

// [begin buffer]
cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t bytes) {
    cl_int status = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(context, flags, bytes, nullptr, &status);
    check(status, "clCreateBuffer");
    return buffer;
}

void write(cl_command_queue queue, cl_mem buffer, const Vector& values) {
    check(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, values.size() * sizeof(cl_uint),
                               values.data(), 0, nullptr, nullptr),
          "clEnqueueWriteBuffer");
}
// [end buffer]

}  // namespace

Machine find_devices() {
    // [begin find]
    Machine machine;

    // 1. Find the platforms.
    cl_uint count = 0;
    check(clGetPlatformIDs(0, nullptr, &count), "clGetPlatformIDs");
    machine.platforms.resize(count);
    check(clGetPlatformIDs(count, machine.platforms.data(), nullptr), "clGetPlatformIDs");

    // 2. Find the devices. A platform may have none.
    for (cl_platform_id platform : machine.platforms) {
        const cl_int status = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
        if (status != CL_DEVICE_NOT_FOUND) {
            check(status, "clGetDeviceIDs");
            std::vector<cl_device_id> found(count);
            check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, found.data(), nullptr),
                  "clGetDeviceIDs");
            machine.devices.insert(machine.devices.end(), found.begin(), found.end());
        }
    }
    // [end find]
    check(machine.devices.empty() ? CL_DEVICE_NOT_FOUND : CL_SUCCESS, "clGetDeviceIDs");
    return machine;
}

cl_uint compute_units(cl_device_id device) {
    cl_uint units = 0;
    check(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, nullptr),
          "clGetDeviceInfo");
    return units;
}

// [begin read]
Source read_source(const std::filesystem::path& path) {
    std::ifstream file{path, std::ios::binary};
    if (!file || !std::filesystem::is_regular_file(path)) {
        throw steps::InputError{"cannot read the kernel file " + path.string()};
    }
    return {path.string(), {std::istreambuf_iterator<char>{file}, {}}};
}
// [end read]

Vector add(cl_device_id device, const Source& source, const Vector& a, const Vector& b) {
    if (a.size() != b.size()) {
        throw steps::InputError{"the two vectors differ in length"};
    }
    // [begin context]
    // 3. Create a context, which owns everything that follows.
    cl_int status = CL_SUCCESS;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
    check(status, "clCreateContext");

    // 4. Create a queue, which carries commands to the device and runs them in order.
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "clCreateCommandQueue");
    // [end context]

    // [begin program]
    // 5. Build the program, and pick a kernel out of it.
    cl_program program = build(context, device, source);
    cl_kernel kernel = clCreateKernel(program, "vector_add", &status);
    check(status, "clCreateKernel");
    // [end program]

    // [begin buffers]
    // 6. Create buffers. Their sizes are in bytes, not elements.
    const std::size_t bytes = a.size() * sizeof(cl_uint);
    cl_mem a_buffer = create_buffer(context, CL_MEM_READ_ONLY, bytes);
    cl_mem b_buffer = create_buffer(context, CL_MEM_READ_ONLY, bytes);
    cl_mem sum_buffer = create_buffer(context, CL_MEM_WRITE_ONLY, bytes);

    // 7. Copy the inputs in. Poison the output, so that a kernel that does nothing cannot pass.
    Vector sum(a.size(), 0xCDCDCDCD);
    write(queue, a_buffer, a);
    write(queue, b_buffer, b);
    write(queue, sum_buffer, sum);
    // [end buffers]

    // [begin launch]
    // 8. Set the arguments. Each must have exactly the size that the kernel declares.
    const auto count = static_cast<cl_uint>(a.size());
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &a_buffer), "clSetKernelArg");
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &b_buffer), "clSetKernelArg");
    check(clSetKernelArg(kernel, 2, sizeof(cl_mem), &sum_buffer), "clSetKernelArg");
    check(clSetKernelArg(kernel, 3, sizeof(cl_uint), &count), "clSetKernelArg");

    // 9. Enqueue the kernel. A multiple of 64 work-items lets the driver form good work-groups.
    const std::size_t work_items = (a.size() + 63) / 64 * 64;
    check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &work_items, nullptr, 0, nullptr,
                                 nullptr),
          "clEnqueueNDRangeKernel");
    // [end launch]

    // [begin result]
    // 10. Read the result. With CL_TRUE, this call waits until the data has arrived.
    check(
        clEnqueueReadBuffer(queue, sum_buffer, CL_TRUE, 0, bytes, sum.data(), 0, nullptr, nullptr),
        "clEnqueueReadBuffer");
    // [end result]

    // [begin release]
    // 11. Release everything that was created. An error above skips this; chapter 3 fixes that.
    check(clReleaseMemObject(sum_buffer), "clReleaseMemObject");
    check(clReleaseMemObject(b_buffer), "clReleaseMemObject");
    check(clReleaseMemObject(a_buffer), "clReleaseMemObject");
    check(clReleaseKernel(kernel), "clReleaseKernel");
    check(clReleaseProgram(program), "clReleaseProgram");
    check(clReleaseCommandQueue(queue), "clReleaseCommandQueue");
    check(clReleaseContext(context), "clReleaseContext");
    // [end release]
    return sum;
}

}  // namespace vector_add
