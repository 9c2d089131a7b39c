#include "device_queue.hpp"

#include <algorithm>

#include <steps/error.hpp>
#include <steps/lab.hpp>

#include "embedded_kernels.hpp"

namespace device_enqueue {
namespace {

/// Runs a parent with one child, and returns true if its child ran.
bool child_answers(const steps::Lab& lab) {
    // Build first. Without the feature the build gives an error, but making the queue can crash.
    const std::string language = language_option(steps::device_version(lab.device));
    cl::KernelFunctor<cl::Buffer> hello{lab.build({kernels::hello}, language), "hello"};
    const cl::CommandQueue device_queue = make_device_queue(lab.context, lab.device);

    const cl::Buffer answer = lab.upload<cl_int>({0});
    hello(cl::EnqueueArgs{lab.queue, cl::NDRange{1}}, answer);
    return lab.download<cl_int>(answer).front() == 1;
}

}  // namespace

std::optional<std::string> find_obstacle(const cl::Device& device, bool force) {
    if (steps::has_device_enqueue(device)) {
        return std::nullopt;
    }
    if (steps::Version{CL_TARGET_OPENCL_VERSION / 100, 0} < steps::Version{3, 0}) {
        return "this program was built for OpenCL 1.2 alone, which has no device enqueue";
    }
    if (steps::device_version(device) < steps::Version{2, 0}) {
        // Not even --force goes further: a 2.0 call into a 1.x driver can crash.
        return "device enqueue needs OpenCL 2.0, and this device has OpenCL 1.2 or older";
    }
    if (!force) {
        return "this device does not report device enqueue";
    }
    const std::string tried = "--force tried device enqueue, but ";
    try {
        return child_answers(steps::Lab{device}) ? std::nullopt
                                                 : std::optional{tried + "the child never ran"};
    } catch (const steps::EnvironmentError& error) {
        const std::string message = error.what();
        return tried + message.substr(0, message.find(')') + 1);  // The call and its code.
    }
}

// [begin language]
std::string language_option(steps::Version device_version) {
    return device_version < steps::Version{3, 0} ? "-cl-std=CL2.0" : "-cl-std=CL3.0";
}
// [end language]

cl_uint queue_bytes(cl_uint largest) {
    // A driver that does not offer device enqueue reports 0. It gets the size that the
    // specification promises. Others report up to 4 GiB, and might really set that much aside.
    constexpr cl_uint promised = 256 * 1024;
    constexpr cl_uint plenty = 8 * 1024 * 1024;
    return largest == 0 ? promised : std::min(largest, plenty);
}

cl::CommandQueue make_device_queue([[maybe_unused]] const cl::Context& context,
                                   [[maybe_unused]] const cl::Device& device) {
#ifdef CL_VERSION_3_0
    if (steps::device_version(device) >= steps::Version{2, 0}) {
        // [begin queue]
        cl_uint largest = 0;
        device.getInfo(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, &largest);

        // Always give a size. PoCL 3.1 ends the process if a device queue has none.
        const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES,
                                                  CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT |
                                                      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
                                                  CL_QUEUE_SIZE, queue_bytes(largest), 0};
        cl_int status = CL_SUCCESS;
        cl::CommandQueue device_queue{
            clCreateCommandQueueWithProperties(context(), device(), properties, &status)};
        steps::check(status, "clCreateCommandQueueWithProperties");
        // [end queue]
        return device_queue;
    }
#endif
    throw steps::Unsupported{"a device queue needs OpenCL 2.0, in the device and in this build"};
}

}  // namespace device_enqueue
