// Builds a kernel with the largest work-groups that a device can run.
#pragma once

#include <functional>
#include <optional>

#include <steps/lab.hpp>

namespace heat {

/// A built kernel, and the value of the macro GROUP that it was built with.
struct Fitted {
    cl::Kernel kernel;
    std::size_t group;
};

/// What a kernel needs from a device.
struct Needs {
    std::size_t usual_group;
    bool is_square = false;  ///< A work-group has GROUP x GROUP work-items, not one row of GROUP.
    std::function<std::size_t(std::size_t group)> local_floats;
    std::size_t least_group = 1;
};

/// Halves GROUP until the device can run the kernel `name`. Returns nothing if it never can.
std::optional<Fitted> try_fit(const steps::Lab& lab, const std::vector<steps::KernelFile>& files,
                              const char* name, const Needs& needs,
                              const std::string& options = {});

/// The same, but it throws EnvironmentError if the device is too small.
Fitted fit(const steps::Lab& lab, const steps::KernelFile& file, const char* name,
           const Needs& needs);

}  // namespace heat
