/// @file
/// Finding a device, and asking what it can do.
#pragma once

#include <compare>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <steps/opencl.hpp>

namespace steps {

/// An OpenCL version as numbers, so that it can be compared.
struct Version {
    int major_number = 0;  ///< The 3 of 3.1.
    int minor_number = 0;  ///< The 1 of 3.1.

    /// Older versions sort first.
    auto operator<=>(const Version&) const = default;  // NOLINT: clang-tidy 14 sees a null in it.
};

/// Reads a driver's version string, such as `OpenCL 3.1 (Build 0)` or `OpenCL C 1.2`.
/// Throws EnvironmentError if it holds no such number.
Version parse_version(const std::string& text);

/// Every device of every platform, in the order of chapter 1's indices.
/// Throws cl::Error if no driver is installed, and EnvironmentError if the drivers have no device.
/// report_failure() says what to install for either.
std::vector<cl::Device> list_devices();

/// The device that `wanted` names: an index, `gpu`, `cpu`, or part of the name of a device, its
/// platform or its vendor, in any letter case. If `wanted` is empty, the variable `STEPS_DEVICE`
/// stands in for it. Of the devices that match, the best GPU wins, and failing that any other.
/// One that is not available, has no compiler or is older than OpenCL 1.2 comes last.
/// Throws EnvironmentError, listing the devices, if none matches, and cl::Error if no driver is
/// installed.
cl::Device choose_device(std::string_view wanted = {});

/// choose_device(), then a line on standard output that says which device it is.
/// Throws EnvironmentError, with the reason, if that device cannot be used, and whatever
/// choose_device() throws.
cl::Device announce_device(std::string_view wanted);

/// The device's name, kind and platform, on one line.
std::string describe(const cl::Device& device);

/// True if the device runs on the host's processor: a CPU, or a simulator.
bool is_cpu(const cl::Device& device);

/// True for the simulated GPU of the inspector, and for Oclgrind. Their times mean nothing.
bool is_simulator(const cl::Device& device);

/// True for a GPU, real or simulated. False for Oclgrind, which claims to be every kind at once.
bool is_gpu(const cl::Device& device);

/// The OpenCL version that the device supports.
/// Throws EnvironmentError if the driver's version string holds no number.
Version device_version(const cl::Device& device);

/// True if the device lists the OpenCL extension `name`, such as `cl_khr_fp64`.
bool has_extension(const cl::Device& device, std::string_view name);

/// True if the device says that its kernels can enqueue kernels, and this build can use that.
/// Throws EnvironmentError where device_version() does.
bool has_device_enqueue(const cl::Device& device);

/// The largest power of two, up to `wanted`, that `device` takes as a 1D work-group size.
std::size_t group_size(const cl::Device& device, std::size_t wanted);

/// The same for one kernel, whose own limit is lower if it needs many registers.
std::size_t group_size(const cl::Kernel& kernel, const cl::Device& device, std::size_t wanted);

/// True if `device` can run `kernel` in groups of `items`, with `local_argument_bytes` of local
/// memory beside what the kernel and the driver take. Ask before setting a `__local` argument.
bool kernel_fits(const cl::Kernel& kernel, const cl::Device& device, std::size_t items,
                 std::size_t local_argument_bytes = 0);

}  // namespace steps
