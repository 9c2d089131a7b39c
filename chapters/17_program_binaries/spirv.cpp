#include "spirv.hpp"

#include <cstring>
#include <fstream>
#include <iterator>

#include <fmt/format.h>
#include <steps/program.hpp>
#include <steps/system.hpp>

#include "internal/features.hpp"

namespace program_binaries {
namespace {

/// A module is 32-bit words: a header of five, then instructions. The first word of each holds its
/// length above its code. Functions come last. This finds a cut, and does not validate the rest.
bool is_whole(const std::string& bytes) {
    constexpr cl_uint magic_number = 0x0723'0203;
    constexpr cl_uint function_end = 56;
    if (bytes.size() <= 5 * sizeof(cl_uint) || bytes.size() % sizeof(cl_uint) != 0) {
        return false;
    }
    std::vector<cl_uint> words(bytes.size() / sizeof(cl_uint));
    std::memcpy(words.data(), bytes.data(), bytes.size());
    std::size_t next = 5;
    cl_uint code = 0;
    for (; next < words.size() && words[next] >> 16U != 0; next += words[next] >> 16U) {
        code = words[next] & 0xFFFFU;
    }
    return words[0] == magic_number && next == words.size() && code == function_end;
}

}  // namespace

std::string read_spirv(const std::filesystem::path& file) {
    std::ifstream stream;
    if (std::error_code error; std::filesystem::is_regular_file(file, error)) {
        stream.open(file, std::ios::binary);
    }
    if (!stream.is_open()) {
        throw steps::InputError{fmt::format("cannot read the file '{}'", steps::to_text(file))};
    }
    std::string bytes{std::istreambuf_iterator<char>{stream}, {}};
    if (!is_whole(bytes)) {
        throw steps::InputError{
            fmt::format("'{}' is not a SPIR-V module, or it is cut off", steps::to_text(file))};
    }
    return bytes;
}

cl::Program build_spirv(const steps::Lab& lab, const steps::KernelFile& module) {
    if (!has_feature(lab.device, steps::Feature::spirv)) {
        throw steps::Unsupported{"this device takes no SPIR-V"};
    }
    cl_int status = CL_SUCCESS;
    cl::Program program;
#ifdef CL_VERSION_3_0
    // [begin load]
    program = cl::Program{
        clCreateProgramWithIL(lab.context(), module.source.data(), module.source.size(), &status)};
    steps::check(status, "clCreateProgramWithIL");
    status = clBuildProgram(program(), 0, nullptr, "", nullptr, nullptr);
    // [end load]
#endif
    if (status == CL_BUILD_PROGRAM_FAILURE) {
        throw steps::BuildError{
            fmt::format("the driver could not build the SPIR-V module {}. The log:\n{}",
                        module.path, program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(lab.device))};
    }
    steps::check(status, "clBuildProgram");
    return program;
}

}  // namespace program_binaries
