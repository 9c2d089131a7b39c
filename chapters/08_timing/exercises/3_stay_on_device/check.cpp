#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    const auto stay_on_device =
        trials
            .function<Ints(const cl::Context&, cl::CommandQueue&, const cl::Kernel&, Ints, int)>();
    const cl::Kernel kernel = trials.build_kernel(R"(
        __kernel void mix_left(__global const int* in, __global int* out) {
            const size_t i = get_global_id(0);
            out[i] = in[i] + (i > 0 ? in[i - 1] : 1);
        })",
                                                  "mix_left");
    for (const int rounds : {4, 1, 7}) {
        const Ints values = trials.digits<cl_int>(rounds == 7 ? trials.large() : 37);
        Ints expected = values;
        for (int round = 0; round < rounds; ++round) {
            expected = tabulate<cl_int>(
                values.size(), [&](auto i) { return expected[i] + (i > 0 ? expected[i - 1] : 1); });
        }
        const Calls calls = trials.expect(
            fmt::format("rounds = {}", rounds),
            [&] { return stay_on_device(trials.context, trials.queue, kernel, values, rounds); },
            expected);
        HostTrials::require(
            calls.writes + calls.reads <= 2,
            fmt::format("Too many copies, though the values are right: {} writes and "
                        "{} reads for {} rounds.",
                        calls.writes, calls.reads, rounds));
    }
}
