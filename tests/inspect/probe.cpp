// A program that knows nothing of the course, for the inspector's tests to inspect.
//
// Usage: inspect_probe [OPTION...] FILE[+FILE...] ELEMENTS RANGE GROUP KERNEL...
//
// It joins the files and launches each kernel in turn. A size is "64" or "32x8", and a GROUP of 0
// is left to the driver. Both arguments of a kernel have ELEMENTS ints: the first holds 0, 1, 2 and
// so on, and the second is unset.
//
//   --build=OPTIONS  for the compiler
//   --cache=FILE     loads the program's binary from this file, or else saves it there
//   --images         both arguments are images of 64 x 64 pixels
//   --unordered      launches each kernel twice, on a queue that is out of order
#define CL_TARGET_OPENCL_VERSION 120

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <map>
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

using Options = std::map<std::string, std::string>;

/// Removes them from `words`.
Options take_options(std::vector<std::string>& words) {
    Options options;
    while (words.front().starts_with("--")) {
        const std::string& word = words.front();
        options[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
        words.erase(words.begin());
    }
    return options;
}

void save_binary(cl_program program, const std::string& path) {
    std::size_t size = 0;
    check(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr));
    std::string binary(size, '\0');
    char* start = binary.data();
    check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof start, &start, nullptr));
    std::ofstream{path, std::ios::binary} << binary;
}

cl_program build(cl_context context, cl_device_id device, const std::string& files,
                 Options options) {
    const std::string binary = joined_files(options["--cache"]);
    const std::string source = joined_files(files);
    const char* text = source.c_str();
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    const std::size_t size = binary.size();
    cl_program program =
        binary.empty()
            ? clCreateProgramWithSource(context, 1, &text, nullptr, nullptr)
            : clCreateProgramWithBinary(context, 1, &device, &size, &bytes, nullptr, nullptr);
    check(clBuildProgram(program, 1, &device, options["--build"].c_str(), nullptr, nullptr));
    if (!options["--cache"].empty()) {
        save_binary(program, options["--cache"]);
    }
    return program;
}

/// With no `data` it is unset.
cl_mem make_memory(cl_context context, bool is_image, std::size_t bytes, void* data) {
    const cl_mem_flags flags = data == nullptr ? 0 : CL_MEM_COPY_HOST_PTR;
    const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, 64, 64};
    cl_int status = CL_SUCCESS;
    cl_mem memory = is_image ? clCreateImage(context, flags, &format, &shape, data, &status)
                             : clCreateBuffer(context, flags, bytes, data, &status);
    check(status);
    return memory;
}

}  // namespace

int main(int argc, char** argv) {
    std::vector<std::string> words(argv + 1, argv + argc);
    const Options options = take_options(words);
    const bool has_images = options.contains("--images");
    const bool is_unordered = options.contains("--unordered");
    std::vector<cl_int> numbers(std::stoul(words.at(1)));
    std::iota(numbers.begin(), numbers.end(), 0);
    const std::vector<std::size_t> range = sizes(words.at(2));
    const std::vector<std::size_t> group = sizes(words.at(3));

    cl_platform_id platform = nullptr;
    check(clGetPlatformIDs(1, &platform, nullptr));
    cl_device_id device = nullptr;
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, nullptr));
    cl_int status = CL_SUCCESS;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
    check(status);
    cl_command_queue queue = clCreateCommandQueue(
        context, device, is_unordered ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0, nullptr);
    cl_program program = build(context, device, words.at(0), options);

    const std::size_t bytes = numbers.size() * sizeof(cl_int);
    for (std::size_t i = 4; i < words.size(); ++i) {
        cl_mem in = make_memory(context, has_images, bytes, numbers.data());
        cl_mem out = make_memory(context, has_images, bytes, nullptr);
        cl_kernel kernel = clCreateKernel(program, words[i].c_str(), &status);
        check(status);
        check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in));
        check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out));
        for (int left = is_unordered ? 2 : 1; left > 0; --left) {
            check(clEnqueueNDRangeKernel(queue, kernel, static_cast<cl_uint>(range.size()), nullptr,
                                         range.data(), group[0] == 0 ? nullptr : group.data(), 0,
                                         nullptr, nullptr));
        }
        check(clFinish(queue));
        clReleaseKernel(kernel);
        clReleaseMemObject(in);
        clReleaseMemObject(out);
    }
    std::puts("probe: done");
}
