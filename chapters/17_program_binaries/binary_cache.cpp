#include "binary_cache.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/program.hpp>
#include <steps/system.hpp>

#include "internal/hidden_inputs.hpp"
#include "internal/kernel_cache.hpp"

namespace program_binaries {
namespace {

namespace fs = std::filesystem;

// [begin key]
/// Writes each part's length before it, so that {"ab", "c"} and {"a", "bc"} give different keys.
std::string joined(const std::vector<std::string>& parts) {
    std::string text;
    for (const std::string& part : parts) {
        text += fmt::format("{} {}\n", part.size(), part);
    }
    return text;
}

std::string key_of(const cl::Device& device, const Source& source) {
    const cl::Platform platform{device.getInfo<CL_DEVICE_PLATFORM>()};
    return joined({platform.getInfo<CL_PLATFORM_NAME>(), platform.getInfo<CL_PLATFORM_VERSION>(),
                   device.getInfo<CL_DEVICE_NAME>(), device.getInfo<CL_DEVICE_VERSION>(),
                   device.getInfo<CL_DRIVER_VERSION>(), steps::all_options(source.options),
                   source.text});
}
// [end key]

/// The name leaves out the source text and the versions, so a new entry replaces a stale one.
std::pair<fs::path, Entry> find_entry(const fs::path& folder, const cl::Device& device,
                                      const Source& source, const std::string& key) {
    const std::string name = steps::to_text(steps::to_path(source.path).filename());
    const std::uint32_t number = checksum(joined({steps::describe(device), name, source.options}));
    for (int attempt = 0; attempt < 10; ++attempt) {
        const fs::path file = folder / fmt::format("{:08x}-{}.steps-binary", number, attempt);
        if (Entry entry = read_entry(file, key); entry.state != State::foreign) {
            return {file, std::move(entry)};
        }
    }
    throw steps::InputError{
        fmt::format("in the cache '{}', each name {:08x}-*.steps-binary is unreadable or not ours",
                    steps::to_text(folder), number)};
}

// [begin load]
/// Returns no program if the driver refuses the binary.
std::optional<cl::Program> load(const steps::Lab& lab, const std::string& binary,
                                const std::string& options) {
    const std::size_t size = binary.size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    cl_int status = CL_SUCCESS;
    cl::Program program{clCreateProgramWithBinary(lab.context(), 1, &lab.device(), &size, &bytes,
                                                  nullptr, &status)};
    if (status == CL_INVALID_BINARY) {
        return std::nullopt;
    }
    steps::check(status, "clCreateProgramWithBinary");

    status = clBuildProgram(program(), 0, nullptr, options.c_str(), nullptr, nullptr);
    if (status == CL_INVALID_BINARY || status == CL_BUILD_PROGRAM_FAILURE) {
        return std::nullopt;
    }
    steps::check(status, "clBuildProgram");
    return program;
}
// [end load]

/// A program has a binary for each device of its context.
std::string binary_of(const cl::Program& program, const cl::Device& device) {
    const std::vector<cl::Device> devices = program.getInfo<CL_PROGRAM_DEVICES>();
    const auto place = std::find(devices.begin(), devices.end(), device) - devices.begin();
    const std::vector<unsigned char> binary = program.getInfo<CL_PROGRAM_BINARIES>().at(place);
    return {binary.begin(), binary.end()};
}

}  // namespace

Cached build_cached(const steps::Lab& lab, const fs::path& folder, const Source& source) {
    if (std::error_code error; fs::create_directories(folder, error), error) {
        throw steps::InputError{fmt::format("cannot use '{}' as the cache's folder: {}",
                                            steps::to_text(folder), error.message())};
    }
    steps::require_compiler(lab.device);  // PoCL unpacks even a binary into a cache of its own.

    // [begin cached]
    const auto compile = [&] {
        return steps::build_program(lab.context, {{source.path, source.text}}, {}, source.options);
    };
    if (steps::may_have_hidden_inputs(source.text, source.options)) {
        return {compile(), State::unused, {}};
    }
    const std::string key = key_of(lab.device, source);
    auto [file, entry] = find_entry(folder, lab.device, source, key);
    if (entry.state == State::fresh) {
        if (const std::optional<cl::Program> program = load(lab, entry.binary, source.options)) {
            return {*program, State::fresh, file};
        }
        entry.state = State::refused;
    }
    const cl::Program program = compile();
    const std::string binary = binary_of(program, lab.device);
    if (binary.empty()) {
        return {program, entry.state, {}};
    }
    write_entry(file, key, binary);
    return {program, entry.state, file};
    // [end cached]
}

}  // namespace program_binaries
