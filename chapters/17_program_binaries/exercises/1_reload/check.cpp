#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    const auto reload = trials.function<cl::Program(const cl::Context&, const cl::Device&,
                                                    const Bytes&, const std::string&)>();
    for (const cl_int factor : {3, 7}) {
        // The spy adds -cl-kernel-arg-info to each build, and the options must be the same twice.
        const std::string options = fmt::format("-D FACTOR={}", factor);
        const cl::Program original = trials.build({{"check.cpp", R"(
            __kernel void multiples(__global int* out) {
                out[get_global_id(0)] = FACTOR * (get_global_id(0) + 1);
            })"}},
                                                  options + " -cl-kernel-arg-info");
        const Bytes binary = original.getInfo<CL_PROGRAM_BINARIES>().front();
        constexpr std::size_t count = 256;
        const cl::Buffer out = trials.output<cl_int>(count);
        const auto launch = [&] {
            const cl::Program program = reload(trials.context, trials.device, binary, options);
            HostTrials::require(program() != nullptr, "reload returned an empty cl::Program.");
            cl::KernelFunctor<cl::Buffer>{program, "multiples"}({trials.queue, cl::NDRange{count}},
                                                                out);
            return trials.download<cl_int>(out);
        };
        const Calls calls = trials.expect(
            "a binary built with " + options, launch,
            tabulate<cl_int>(count, [&](auto i) { return factor * static_cast<cl_int>(i + 1); }));
        HostTrials::require(
            calls.build_options.value_or(options) == options,
            "The values are right, but the program was built with other options than "
            "its binary.\nOpenCL leaves it to the driver what happens then.");
    }
}
