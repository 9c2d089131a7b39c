// A library that the inspector loads ahead of Oclgrind, to stand in front of two OpenCL calls.
#define CL_TARGET_OPENCL_VERSION 120

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include <CL/cl.h>
#include <dlfcn.h>

namespace {

constexpr std::size_t largest_group = 256;
constexpr std::size_t mebibyte = 1024 * 1024;
constexpr std::size_t largest_buffer = 128 * mebibyte;

template <class Function>
Function* oclgrinds(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

/// The largest divisor of `size` up to `limit`, and one that fills whole warps if there is any.
std::size_t best_divisor(std::size_t size, std::size_t limit) {
    for (const std::size_t step : {32U, 1U}) {
        for (std::size_t divisor = limit / step * step; divisor > 0; divisor -= step) {
            if (size % divisor == 0) {
                return divisor;
            }
        }
    }
    return 1;
}

std::array<std::size_t, 3> choose_group(cl_kernel kernel, cl_uint dimensions,
                                        const std::size_t* global) {
    const auto ask = oclgrinds<decltype(clGetKernelWorkGroupInfo)>("clGetKernelWorkGroupInfo");
    std::array<std::size_t, 3> group{};
    ask(kernel, nullptr, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof group, group.data(), nullptr);
    if (group[0] != 0) {
        return group;
    }
    std::size_t room = largest_group;
    ask(kernel, nullptr, CL_KERNEL_WORK_GROUP_SIZE, sizeof room, &room, nullptr);
    room = std::min(room, largest_group);
    for (cl_uint i = 0; i < dimensions; ++i) {
        group[i] = best_divisor(global[i], room);
        room /= group[i];
    }
    return group;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

/// Left to choose, Oclgrind makes groups of one work-item. A GPU's driver makes large ones.
cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const std::size_t* offset, const std::size_t* global,
                              const std::size_t* group, cl_uint waits, const cl_event* wait_list,
                              cl_event* event) {
    std::array<std::size_t, 3> chosen{};
    if (group == nullptr && kernel != nullptr && global != nullptr && dimensions <= 3) {
        chosen = choose_group(kernel, dimensions, global);
        group = chosen.data();
    }
    return oclgrinds<decltype(clEnqueueNDRangeKernel)>("clEnqueueNDRangeKernel")(
        queue, kernel, dimensions, offset, global, group, waits, wait_list, event);
}

/// Oclgrind states this limit, but does not hold a program to it.
cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, std::size_t size, void* host,
                      cl_int* status) {
    if (size > largest_buffer) {
        std::fflush(stdout);
        std::fprintf(stderr,
                     "error: a buffer of %zu bytes is too large to simulate; the inspector's limit "
                     "is %zu MiB.\nRun the program with a smaller size. A few thousand work-items "
                     "show the same costs.\n",
                     size, largest_buffer / mebibyte);
        std::_Exit(2);
    }
    return oclgrinds<decltype(clCreateBuffer)>("clCreateBuffer")(context, flags, size, host,
                                                                 status);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
