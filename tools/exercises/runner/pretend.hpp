// Made-up machines, so that code which picks a device can be tried on hardware that is not here.
#pragma once

#include <string>
#include <vector>

#include <steps/opencl.hpp>

namespace exercises {

struct PretendDevice {
    std::string name;
    cl_device_type type = CL_DEVICE_TYPE_CPU;
    cl_uint compute_units = 1;
};

using PretendPlatform = std::vector<PretendDevice>;

/// While it lives, the calls that list and query platforms and devices see only this machine.
class PretendMachine {
public:
    explicit PretendMachine(std::vector<PretendPlatform> made_up);
    ~PretendMachine();
    PretendMachine(const PretendMachine&) = delete;
    PretendMachine& operator=(const PretendMachine&) = delete;

    /// The name of `device`, or "no device" if this machine has none such.
    std::string name_of(cl_device_id device) const;

    /// "the pretend machine [], [CPU, GPU]": each platform's devices.
    std::string label() const;

    std::vector<PretendPlatform> platforms;
};

}  // namespace exercises
