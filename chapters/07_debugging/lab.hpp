#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <steps/cli.hpp>
#include <steps/kernel_file.hpp>
#include <steps/verify.hpp>

namespace debugging {

/// Each bug comes with its cure.
enum class Code { broken, fixed };

/// What every experiment starts from: a queue, and random floats already on the device.
struct Lab {
    static constexpr cl_uint count = 101;
    static constexpr float factor = 2;  ///< Doubling a float is exact, so results compare exactly.

    Lab(const cl::Device& chosen_device, const steps::Options& options);

    /// Builds the one kernel of `file`.
    cl::Kernel build(const steps::KernelFile& file, const std::string& options = {}) const;

    /// A new, poisoned buffer of `size` floats.
    cl::Buffer make_output(std::size_t size = count) const;

    /// The first `size` floats of `buffer`.
    std::vector<float> read(const cl::Buffer& buffer, std::size_t size = count) const;

    /// The first `size` inputs times `factor`: what the kernel `scale` should give.
    std::vector<float> scaled(std::size_t size = count) const;

    cl::Device device;
    cl::Context context;
    cl::CommandQueue queue;
    std::filesystem::path kernel_dir;
    bool on_oclgrind;
    std::vector<float> input;
    cl::Buffer input_buffer;
};

}  // namespace debugging
