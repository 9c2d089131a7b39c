#include <steps/program.hpp>

#include <fmt/format.h>
#include <steps/build_log.hpp>
#include <steps/error.hpp>
#include <steps/system.hpp>

#include "internal/hidden_inputs.hpp"
#include "internal/kernel_cache.hpp"
#include "internal/kernel_dir.hpp"

namespace steps {
namespace {

cl::Program compile(const cl::Context& context, const std::vector<KernelFile>& files,
                    const std::string& options) {
    for (const cl::Device& device : context.getInfo<CL_CONTEXT_DEVICES>()) {
        require_compiler(device);
    }
    std::string source;
    for (const KernelFile& file : files) {
        source.append(file.source).append("\n");
    }
    cl::Program program{context, safe_from_caches(source, options)};
    // Not program.build(): it asks for the log after any failure, and that can hide the real code.
    const cl_int status =
        clBuildProgram(program.get(), 0, nullptr, options.c_str(), nullptr, nullptr);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
        std::string logs;
        for (const auto& [device, log] : program.getBuildInfo<CL_PROGRAM_BUILD_LOG>()) {
            require_compiler(device, log);
            logs += locate_in_files(log, files);
        }
        throw BuildError{fmt::format(
            "clBuildProgram failed with CL_BUILD_PROGRAM_FAILURE (-11) on {}. The log:\n{}",
            files.back().path, logs.substr(0, logs.find_last_not_of('\n') + 1))};
    }
    check(status, "clBuildProgram");
    return program;
}

}  // namespace

cl::Program build_program(const cl::Context& context, const std::vector<KernelFile>& files,
                          const std::filesystem::path& kernel_dir, const std::string& options) {
    if (files.empty()) {
        throw InputError{"build_program was given no kernel file"};
    }
    if (kernel_dir.empty()) {
        return compile(context, files, options);
    }
    require_kernel_folder(kernel_dir, files);
    // A KernelFile only points at its text, so these own it until the build is over.
    std::vector<std::string> paths(files.size());
    std::vector<std::optional<std::string>> sources(files.size());
    std::vector<KernelFile> chosen;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const std::filesystem::path path = file_behind(kernel_dir / to_path(files[i].path));
        paths[i] = to_text(path);
        sources[i] = take_kernel_file(path);
        const std::optional<std::string>& source = sources[i];
        chosen.push_back(source ? KernelFile{paths[i], *source} : files[i]);
    }
    return compile(context, chosen, options);
}

}  // namespace steps
