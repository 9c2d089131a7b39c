#include "runner/check.hpp"

using namespace exercises;

/// Empty if `got` is the time that the device recorded for one of the launches.
std::string compare_with_events(double got, const std::vector<cl::Event>& launches) {
    std::string complaint =
        "Wrong clock: the launch had no event, so this is not the device's time.";
    for (const cl::Event& launch : launches) {
        const double expected = steps::event_ms(launch);
        if (std::abs(got - expected) <= 1e-5 * expected) {
            return "";
        }
        complaint = fmt::format("Wrong value: it returned {:g}, and the kernel took {:g} ms.", got,
                                expected);
    }
    return complaint;
}

void check(Trials& trials) {
    const auto time_kernel = trials.function<double(const cl::Context&, const cl::Device&,
                                                    const cl::Kernel&, std::size_t)>();
    cl::Kernel kernel = trials.build(R"(
        __kernel void root(__global float* values) {
            values[get_global_id(0)] = sqrt(values[get_global_id(0)]);
        })",
                                     "root");
    for (const std::size_t count : {64, 1024}) {
        const cl::Buffer values = trials.upload(Floats(count, 2));
        kernel.setArg(0, values);
        trials.attempt(label(count), [&] {
            const double got = time_kernel(trials.context, trials.device, kernel, count);
            return compare_with_events(got, Spy::current()->calls().launch_events);
        });
    }
}
