// What the host sets up before a kernel can enqueue: a newer OpenCL C, and a queue on the device.
#pragma once

#include <optional>
#include <string>

#include <steps/device.hpp>

namespace device_enqueue {

/// Who launches the children.
enum class Mode { device, host };

/// Why kernels cannot enqueue on `device`; nothing if they can. With `force`, it tries a driver
/// that does not report the feature.
std::optional<std::string> find_obstacle(const cl::Device& device, bool force);

/// The build option for kernels that enqueue. Without it a driver compiles OpenCL C 1.2.
std::string language_option(steps::Version device_version);

/// The bytes to ask for, on a device whose largest queue is `largest`. Never 0.
cl_uint queue_bytes(cl_uint largest);

/// Creates the queue that kernels of `context` find with `get_default_queue()`. Keep it until they
/// have finished, and enqueue nothing on it from the host.
/// Throws steps::Unsupported on an OpenCL 1.x device, and in a build for OpenCL 1.2 alone.
cl::CommandQueue make_device_queue(const cl::Context& context, const cl::Device& device);

}  // namespace device_enqueue
