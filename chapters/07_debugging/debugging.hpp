// Ten mistakes. The broken code is there to be recognised, never to be copied.
#pragma once

#include <steps/lab.hpp>
#include <steps/verify.hpp>

namespace debugging {

inline constexpr cl_uint count = 101;  ///< Floats in the input.
inline constexpr float factor = 2;     ///< Doubling a float is exact, so results compare exactly.

/// Random floats, on the host and on the device.
struct Input {
    Input(const steps::Lab& lab, std::uint32_t seed);

    /// The first `size` values times `factor`: what the kernel `scale` should give.
    std::vector<float> scaled(std::size_t size = count) const;

    std::vector<float> values;
    cl::Buffer buffer;
};

/// Builds the one kernel of `file`.
cl::Kernel build_kernel(const steps::Lab& lab, const steps::KernelFile& file,
                        const std::string& options = {});

/// True for PoCL's single-threaded device, which runs each command inside the call that enqueues
/// it.
bool runs_commands_at_once(const cl::Device& device);

/// Each mistake comes with its fix.
enum class Code { broken, fixed };

/// Runs the broken or the fixed code, and checks the result.
using Experiment = steps::Check(const steps::Lab&, const Input&, Code);

// In host_bugs.cpp.
Experiment argument_size;  ///< A double where the kernel takes a float: OpenCL returns an error.
Experiment argument_type;  ///< An int where the kernel takes a float: nothing complains.
Experiment short_read;     ///< A count of elements where OpenCL wants bytes.
Experiment early_read;     ///< Data used before a non-blocking read has finished.
Experiment struct_layout;  ///< A struct that host and kernel lay out differently.

// In kernel_bugs.cpp.
Experiment typo;               ///< A kernel that does not compile.
Experiment wrong_id;           ///< A local id for the global one: found by shrinking, then printf.
Experiment out_of_bounds;      ///< A write past the end of a buffer.
Experiment race;               ///< A missing barrier.
Experiment divergent_barrier;  ///< A barrier that some items skip. It can hang a real device.

}  // namespace debugging
