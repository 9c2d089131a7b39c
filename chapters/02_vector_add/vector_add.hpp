#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <steps/opencl.hpp>

namespace vector_add {

using Vector = std::vector<cl_uint>;

/// What steps 1 and 2 find.
struct Machine {
    std::vector<cl_platform_id> platforms;
    std::vector<cl_device_id> devices;  ///< Never empty.
};

/// A kernel's text, and the name to show in a build log.
struct Source {
    std::string name;
    std::string text;
};

/// Steps 1 and 2: the platforms, and the devices of all of them.
Machine find_devices();

/// How many compute units `device` has.
cl_uint compute_units(cl_device_id device);

/// Reads a kernel file. Throws steps::InputError if it cannot.
Source read_source(const std::filesystem::path& path);

/// Steps 3 to 11: `a + b`, computed on `device` by the kernel `vector_add` in `source`.
Vector add(cl_device_id device, const Source& source, const Vector& a, const Vector& b);

/// The kernel as it was when this program was built.
Source embedded_source();

}  // namespace vector_add
