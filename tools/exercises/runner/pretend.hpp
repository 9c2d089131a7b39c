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
    std::string driver_version = "1.0";
};

using PretendPlatform = std::vector<PretendDevice>;

/// While it lives, the calls that list and query platforms and devices see only this machine.
class PretendMachine {
public:
    /// What is not made up, such as the size of a device's memory, is as on `real`.
    PretendMachine(std::vector<PretendPlatform> made_up, const cl::Device& real);
    ~PretendMachine();
    PretendMachine(const PretendMachine&) = delete;
    PretendMachine& operator=(const PretendMachine&) = delete;

    /// The name of `device`, or "no device" if this machine has none such.
    std::string name_of(cl_device_id device) const;

    /// "the pretend machine [], [CPU, GPU]": each platform's devices.
    std::string label() const;

    /// True, with the mistake noted and `status` set, while a pretend machine lives.
    static bool refuses_context(cl_int* status);

    std::vector<PretendPlatform> platforms;
    cl_device_id real_device;
    cl_platform_id real_platform = nullptr;
};

}  // namespace exercises
