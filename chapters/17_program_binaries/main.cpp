#include <steps/system.hpp>

#include "demo.hpp"
#include "demo/require.hpp"
#include "spirv.hpp"

int main(int argc, char** argv) try {
    using namespace program_binaries;
    demo::SizeOption size;
    std::filesystem::path cache;
    std::filesystem::path spirv_file;
    steps::CommandLine command_line{"Chapter 17: starting without compiling the source again."};
    command_line.path("--cache", cache, "The folder for binaries (default: a temporary one)");
    command_line.path("--spirv", spirv_file,
                      "A SPIR-V module to run in place of the program's own");
    command_line.size("--size", size, "How many Fibonacci numbers (default 70001)");
    demo::RequireOption require{command_line, 17, steps::Feature::spirv};
    const steps::Options options = command_line.parse(argc, argv);

    const Source source = fibonacci_source(options.kernel_dir);
    const std::string name = steps::to_text(spirv_file.filename());
    const std::string bytes = spirv_file.empty() ? "" : read_spirv(spirv_file);
    std::vector<steps::KernelFile> modules = own_modules();
    if (!spirv_file.empty()) {
        modules = {{name, bytes}};
    }

    demo::Run run{options};
    const cl::Device& device = run.lab.device;
    const std::uint64_t buffer_bytes = std::uint64_t{size.value_or(default_size)} * sizeof(cl_uint);
    steps::require_room(device, {buffer_bytes, buffer_bytes});
    require.announce(device);
    if (!has_feature(device, steps::Feature::spirv)) {
        if (!spirv_file.empty()) {  // A PASS would suggest that this module had run.
            throw steps::Unsupported{"--spirv needs a device that takes SPIR-V"};
        }
        modules.clear();
    } else if (modules.empty()) {
        require.go_without("This program was built without Clang and llvm-spirv",
                           "Install the same release of both, as `scripts/setup --intel` does with "
                           "apt, and build again.");
    } else if (spirv_file.empty() && device.getInfo<CL_DEVICE_ADDRESS_BITS>() != 64) {
        require.go_without("The program's own modules are for devices with 64-bit addresses",
                           "Compile one with --target=spir, and pass it to --spirv.");
        modules.clear();
    }

    compare_starts(run, source, cache, modules, size);
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
