/// @file
/// Choosing who launches the children: `--mode` and `--force`.
#pragma once

#include <string>

#include <steps/cli.hpp>
#include <steps/opencl.hpp>

namespace device_enqueue {

/// Who launches the children.
enum class Mode { device, host };

/// What the user asked for.
struct ModeRequest {
    std::string mode = "auto";  ///< `auto`, `device` or `host`.
    bool force = false;         ///< Try device enqueue even if the driver does not advertise it.
};

/// Declares `--mode` and `--force`. `request` must outlive the parsing.
void add_mode_options(steps::CommandLine& command_line, ModeRequest& request);

/// Chooses the mode, and says on standard output which it is and why. Throws steps::Unsupported
/// if `device` was asked for and is missing; the message says how to run `chapter` after all.
Mode announce_mode(const cl::Device& device, const ModeRequest& request, int chapter);

}  // namespace device_enqueue
