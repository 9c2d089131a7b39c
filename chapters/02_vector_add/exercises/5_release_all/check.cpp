#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    const auto release_all =
        trials.function<Ints(cl_context, cl_device_id, cl_program, std::size_t)>();
    const cl::Program program = trials.build_program(R"(
        __kernel void count_up(__global int* out) {
            out[get_global_id(0)] = get_global_id(0);
        })");
    for (const std::size_t count : trials.few_lengths()) {
        trials.expect(
            label(count),
            [&] { return release_all(trials.context(), trials.device(), program(), count); },
            tabulate<cl_int>(count, [](auto i) { return i; }));
    }
}
