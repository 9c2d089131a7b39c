// Times on the default device each kernel that KERNEL defines in the given files, and prints a line
// of CSV for it. The launches have 2^24 work-items, so the device needs 8 GiB.
#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/lab.hpp>
#include <steps/timing.hpp>

#include "support/files.hpp"

namespace {

constexpr std::size_t side = 4096;
constexpr std::size_t items = side * side;
constexpr std::size_t elements = 32 * items;

constexpr const char* fill_source = R"(
uint mixed(uint x) {
    for (int i = 0; i < 3; ++i) x = (x ^ (x >> 16)) * 0x45d9f3bu;
    return x ^ (x >> 16);
}
__kernel void fill(__global float* a, __global float* b, __global float* out, __global uint* r) {
    const uint i = get_global_id(0);
    a[i] = mixed(3 * i) * 0x1p-32f;
    b[i] = mixed(3 * i + 1) * 0x1p-32f;
    r[i] = mixed(3 * i + 2);
    out[i] = 0;
})";

double launch_ms(const steps::Lab& lab, cl::Kernel& kernel, const std::vector<cl::Buffer>& buffers,
                 const cl::NDRange& range, const cl::NDRange& group) {
    for (cl_uint i = 0; i < buffers.size(); ++i) {
        kernel.setArg(i, buffers[i]);
    }
    cl::Event done;
    lab.queue.enqueueNDRangeKernel(kernel, cl::NullRange, range, group, nullptr, &done);
    return steps::event_ms(done);
}

}  // namespace

int main(int argc, char** argv) try {
    std::string source;
    for (const std::string& path : std::vector<std::string>(argv + 1, argv + argc)) {
        source += tools::read_text(path);
    }
    const steps::Lab lab{steps::choose_device()};
    std::vector<cl::Buffer> buffers;
    for (const char* name : {"a", "b", "out", "r"}) {
        buffers.push_back(lab.allocate<float>(elements, name));
    }
    cl::Kernel fill{lab.build({{"fill.cl", fill_source}}), "fill"};
    launch_ms(lab, fill, buffers, cl::NDRange{elements}, cl::NullRange);

    std::vector<cl::Kernel> kernels;
    lab.build({{"kernels.cl", source}}).createKernels(&kernels);
    fmt::print("# {}\nkernel,us_per_million_items\n", steps::describe(lab.device));
    for (cl::Kernel& kernel : kernels) {
        const auto size = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(lab.device);
        if (size[0] == 0) {
            continue;
        }
        const cl::NDRange range = size[1] == 1 ? cl::NDRange{items, 1} : cl::NDRange{side, side};
        const double ms = steps::median_ms([&] {
            return launch_ms(lab, kernel, buffers, range, cl::NDRange{size[0], size[1]});
        });
        fmt::print("{},{:.2f}\n", kernel.getInfo<CL_KERNEL_FUNCTION_NAME>(), ms * 1e9 / items);
    }
    return steps::exit_verified;
} catch (...) {
    return steps::report_failure();
}
