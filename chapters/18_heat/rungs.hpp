// The chapter's kernels, and how each is fitted to a device and launched.
#pragma once

#include <functional>
#include <optional>

#include <steps/lab.hpp>

namespace heat {

/// The steps in one launch of heat_leap.
inline constexpr std::size_t leap_steps = 4;

/// What one work-group is, and what it covers.
struct Tiling {
    std::size_t items_across, items_down;
    std::size_t cells_across, cells_down;
    std::size_t local_floats = 0;
};

struct Rung {
    std::string name;
    std::string kernel;
    std::vector<steps::KernelFile> files;
    std::size_t steps = 1;        ///< In one launch.
    std::size_t group = 16;       ///< The macro GROUP, if the device allows so much.
    std::size_t least_group = 1;  ///< The least that the kernel works with.
    std::function<Tiling(std::size_t group)> tiling;
    std::string options;  ///< Its other macros.
};

/// The four stages, which you write.
Rung heat_step();
Rung heat_tile();
Rung heat_leap();
Rung largest_change();

/// The rungs that are tuned for a GPU and for a CPU, with so many steps in a launch.
Rung columns(std::size_t steps);
Rung solo(std::size_t steps);

/// The rungs that take steps, in the lesson's order.
std::vector<Rung> ladder();

/// A kernel that is built for a device, with the work-groups that it must be launched in.
struct Fitted {
    cl::Kernel kernel;
    Tiling tiling;
};

/// Builds `rung` with the largest GROUP that the device can run, if it can run any.
std::optional<Fitted> try_fit(const steps::Lab& lab, const Rung& rung);

/// The same, but it throws EnvironmentError if the device is too small.
Fitted fit(const steps::Lab& lab, const Rung& rung);

}  // namespace heat
