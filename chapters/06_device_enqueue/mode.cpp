#include "mode.hpp"

#include <optional>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/program.hpp>

#include "device_queue.hpp"
#include "embedded_kernels.hpp"

namespace device_enqueue {
namespace {

#ifdef CL_VERSION_3_0
constexpr bool built_with_device_enqueue = true;
#else
constexpr bool built_with_device_enqueue = false;
#endif

/// Runs the smallest family there is, and returns true if its child ran.
bool child_answers(const cl::Device& device) {
    const cl::Context context{device};
    cl::CommandQueue queue{context, device};
    // Build first. A driver that cannot do this fails here, which is gentler than at the queue.
    const cl::Program program = steps::build_program(
        context, {kernels::hello}, {}, language_option(steps::device_version(device)));
    const cl::CommandQueue device_queue = make_device_queue(context, device);

    cl_int answer = 0;
    const cl::Buffer buffer{context, CL_MEM_COPY_HOST_PTR, sizeof answer, &answer};
    cl::KernelFunctor<cl::Buffer>{program, "hello"}(cl::EnqueueArgs{queue, cl::NDRange{1}}, buffer);
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof answer, &answer);
    return answer == 1;
}

/// Why kernels cannot enqueue on `device`; nothing if they can.
std::optional<std::string> find_obstacle(const cl::Device& device, bool force) {
    if (steps::has_device_enqueue(device)) {
        return std::nullopt;
    }
    if (!built_with_device_enqueue) {
        return "this program was built for OpenCL 1.2 alone, which has no device enqueue";
    }
    if (steps::device_version(device) < steps::Version{2, 0}) {
        // Not even --force goes further: a 2.0 call into a 1.x driver can crash.
        return "device enqueue needs OpenCL 2.0, and this device has OpenCL 1.2 or older";
    }
    if (!force) {
        return "this device does not advertise device enqueue";
    }
    const std::string tried = "--force tried device enqueue, but ";
    try {
        return child_answers(device) ? std::nullopt : std::optional{tried + "the child never ran"};
    } catch (const steps::EnvironmentError& error) {
        const std::string message = error.what();
        return tried + message.substr(0, message.find(')') + 1);  // The call and its code.
    }
}

/// How to get real device enqueue after all.
std::string find_cure(bool forced, int chapter) {
    std::string cure = fmt::format(
        "To see the real thing, `scripts/run --intel {}` installs Intel's CPU runtime and uses it.",
        chapter);
    if (!built_with_device_enqueue) {
        cure += "\nThat needs x86-64 Linux, and a build with STEPS_OPENCL_VERSION=300.";
    } else if (!forced) {
        cure += "\nOn an NVIDIA GPU, add --force.";
    }
    return cure;
}

}  // namespace

void add_mode_options(steps::CommandLine& command_line, ModeRequest& request) {
    command_line.choice("--mode", request.mode, {"auto", "device", "host"},
                        "Who launches the children (default auto: the device if it can)");
    command_line.flag("--force", request.force,
                      "Try device enqueue on a driver that does not advertise it, as NVIDIA's");
}

Mode announce_mode(const cl::Device& device, const ModeRequest& request, int chapter) {
    if (request.mode == "host") {
        fmt::print("Mode: host. The host launches every kernel, as --mode host asks.\n");
        return Mode::host;
    }
    const std::optional<std::string> obstacle = find_obstacle(device, request.force);
    if (!obstacle) {
        fmt::print("Mode: device. Kernels really enqueue kernels{}.\n",
                   steps::has_device_enqueue(device) ? "" : ", forced by --force");
        return Mode::device;
    }
    const std::string cure = find_cure(request.force, chapter);
    if (request.mode == "device") {
        throw steps::Unsupported{fmt::format("{}.\n{}", *obstacle, cure)};
    }
    fmt::print("Mode: host. The host launches every kernel: {}.\n{}\n", *obstacle, cure);
    return Mode::host;
}

}  // namespace device_enqueue
