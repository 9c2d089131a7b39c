#include "runner/check.hpp"

using namespace exercises;

/// Empty if `got` is the time that the device recorded for one of the launches.
std::string compare_with_events(double got, const std::vector<cl::Event>& launches) {
    const Spy::Unwatched unwatched;
    std::string complaint = "Wrong clock: nothing was launched with an event.";
    for (const cl::Event& launch : launches) {
        cl_ulong end_ns = 0;
        if (clGetEventProfilingInfo(launch(), CL_PROFILING_COMMAND_END, sizeof end_ns, &end_ns,
                                    nullptr) != CL_SUCCESS) {
            return "Wrong clock: the launch has no times. Its queue records none, or it has not "
                   "finished.";
        }
        const cl_ulong start_ns = launch.getProfilingInfo<CL_PROFILING_COMMAND_START>();
        const double expected = static_cast<double>(end_ns - start_ns) / 1e6;
        // An answer may convert each time to a double before it subtracts, which rounds both.
        const double rounding =
            4 * std::numeric_limits<double>::epsilon() * static_cast<double>(end_ns) / 1e6;
        if ((got > 0) == (expected > 0) && std::abs(got - expected) <= 1e-5 * expected + rounding) {
            return "";
        }
        complaint = fmt::format("Wrong value: it returned {:g}, and the kernel took {:g} ms.", got,
                                expected);
    }
    return complaint;
}

void check(HostTrials& trials) {
    const auto time_kernel =
        trials.function<double(const cl::Context&, const cl::Device&, const cl::Program&,
                               const cl::Buffer&, std::size_t)>();
    const cl::Program program = trials.build_program(R"(
        __kernel void root(__global float* values) {
            values[get_global_id(0)] = sqrt(values[get_global_id(0)]);
        })");
    for (const std::size_t count : {std::size_t{64}, round_up(trials.large(), 64)}) {
        const cl::Buffer values = trials.upload(Floats(count, 2));
        trials.attempt(label(count), [&] {
            const double got = time_kernel(trials.context, trials.device, program, values, count);
            return compare_with_events(got, Spy::current()->calls().launch_events);
        });
        const Floats after = trials.download<float>(values);
        HostTrials::require(
            std::count(after.begin(), after.end(), 2) == 0,
            "The time is right, but the launch did not cover all " + label(count) + '.');
    }
    trials.require_shared_work(trials.large());
}
