// The two kernels that are tuned for a GPU and for a CPU, in one list with the lesson's stages.
#pragma once

#include "../heat.hpp"

namespace heat::tuned {

/// A kernel that takes time steps, built for a device.
struct Rung {
    std::string name;
    std::size_t steps = 1;  ///< In one launch.

    /// Enqueues one launch. It is empty if the device is too small for this kernel.
    std::function<cl::Event(const DevicePlate&)> launch;
};

/// Stages 1 to 3, and then each tuned kernel for one time step in a launch and for four.
std::vector<Rung> ladder(const steps::Lab& lab);

}  // namespace heat::tuned
