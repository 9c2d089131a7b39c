#include "spirv.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <iterator>
#include <set>

#include <fmt/format.h>
#include <steps/program.hpp>
#include <steps/system.hpp>

#include "internal/features.hpp"

namespace program_binaries {
namespace {

/// 32 or 64, or 0 if this is not a whole module. It is made of 32-bit words: a header of five, then
/// instructions, whose first word holds a length above a code. This does not validate the rest.
cl_uint address_bits(std::string_view bytes) {
    enum Code : std::uint8_t { memory = 14, entry_point = 15, function = 54, end = 56, call = 57 };
    std::vector<cl_uint> words(bytes.size() / sizeof(cl_uint));
    if (words.size() <= 5 || bytes.size() % sizeof(cl_uint) != 0) {
        return 0;
    }
    std::memcpy(words.data(), bytes.data(), bytes.size());
    std::set<cl_uint> needed;
    std::set<cl_uint> defined;
    cl_uint bits = 0;
    cl_uint code = 0;
    std::size_t next = 5;
    const auto word = [&](std::size_t i) { return words[std::min(next + i, words.size() - 1)]; };
    for (; next < words.size() && words[next] >> 16U != 0; next += words[next] >> 16U) {
        code = words[next] & 0xFFFFU;
        if (code == memory) {
            bits = 32 * word(1);
        } else if (code == function) {
            defined.insert(word(2));
        } else if (code == entry_point || code == call) {
            needed.insert(word(code == call ? 3 : 2));
        }
    }
    const bool is_whole = words[0] == 0x0723'0203 && next == words.size() && code == end &&
                          std::ranges::includes(defined, needed);
    return is_whole ? bits : 0;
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
    if (address_bits(bytes) == 0) {
        throw steps::InputError{
            fmt::format("'{}' is not a SPIR-V module, or it is cut off", steps::to_text(file))};
    }
    return bytes;
}

cl::Program build_spirv(const steps::Lab& lab, const steps::KernelFile& module) {
    if (!has_feature(lab.device, steps::Feature::spirv)) {
        throw steps::Unsupported{"this device takes no SPIR-V"};
    }
    const cl_uint bits = lab.device.getInfo<CL_DEVICE_ADDRESS_BITS>();
    if (address_bits(module.source) != bits) {
        throw steps::InputError{
            fmt::format("{} is not for this device's {}-bit addresses; compile it with --target={}",
                        module.path, bits, bits == 64 ? "spir64" : "spir")};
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
