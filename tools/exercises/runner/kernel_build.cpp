#include "runner/kernel_build.hpp"

#include <fmt/format.h>
#include <steps/build_log.hpp>

#include "internal/kernel_cache.hpp"
#include "runner/parameters.hpp"
#include "runner/trials.hpp"

namespace exercises {
namespace {

/// How the kernel's parameters differ from `arguments`; empty if they do not.
std::string signature_difference(const cl::Kernel& kernel, const std::vector<Argument>& arguments) {
    const cl_uint count = kernel.getInfo<CL_KERNEL_NUM_ARGS>();
    if (count != arguments.size()) {
        return fmt::format("the kernel takes {} arguments, not {}", count, arguments.size());
    }
    for (cl_uint i = 0; i < count; ++i) {
        const std::string name = kernel.getArgInfo<CL_KERNEL_ARG_NAME>(i);
        const std::string type = parameter_type(kernel(), i);
        if (type != arguments[i].type) {
            return fmt::format("{} has the type {}, not {}", name, type, arguments[i].type);
        }
        if (arguments[i].is_buffer() &&
            kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(i) != CL_KERNEL_ARG_ADDRESS_GLOBAL) {
            return name + " does not point to __global memory";
        }
    }
    return "";
}

}  // namespace

std::string build_log(const cl::Program& program, const Answer& answer) {
    std::string log;
    for (const auto& [device, text] : program.getBuildInfo<CL_PROGRAM_BUILD_LOG>()) {
        log += steps::locate_in_files(text, {{answer.file, answer.text}});
    }
    return log;
}

cl::Kernel build_answer(const steps::Lab& lab, const Answer& answer, const std::string& options,
                        const std::vector<Argument>& arguments) {
    cl::Program program{lab.context, answer.text + '\n'};
    try {
        program.build(options.c_str());
    } catch (const cl::BuildError&) {
        const std::string log = build_log(program, answer);
        steps::require_compiler(lab.device, log);
        throw Mistake{answer.does_not_compile(log)};
    }
    cl::Kernel kernel;
    try {
        kernel = cl::Kernel{program, answer.name.c_str()};
    } catch (const cl::Error& error) {
        if (error.err() != CL_INVALID_KERNEL_NAME) {
            throw;
        }
        throw Mistake{answer.wrong_signature("the file has no __kernel called " + answer.name)};
    }
    if (const std::string difference = signature_difference(kernel, arguments);
        !difference.empty()) {
        throw Mistake{answer.wrong_signature(difference)};
    }
    return kernel;
}

}  // namespace exercises
