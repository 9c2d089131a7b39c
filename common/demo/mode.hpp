// `--mode` and `--force`: whether kernels or the host launch the children.
#pragma once

#include <optional>
#include <string>

#include <steps/cli.hpp>
#include <steps/opencl.hpp>

namespace demo {

class ModeOptions {
public:
    /// Says why kernels cannot enqueue on a device, with or without `--force`; nothing if they can.
    using FindObstacle = std::optional<std::string> (*)(const cl::Device&, bool);

    /// Declares the two options.
    explicit ModeOptions(steps::CommandLine& command_line);

    /// Chooses the mode, says which it is and why, and returns true if kernels are to enqueue.
    /// Throws steps::Unsupported if they must and cannot, saying how to run `chapter` after all.
    bool announce(const cl::Device& device, FindObstacle find_obstacle, int chapter) const;

private:
    std::string mode_ = "auto";
    bool force_ = false;
};

}  // namespace demo
