#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    trials.require_feature(steps::Feature::coarse_svm);
    const auto shared_list =
        trials.function<cl_long(const steps::Lab&, cl::Kernel&, const Ints&)>();
    cl::Kernel kernel = trials.build_kernel(R"(
        typedef struct Link { __global const struct Link* next; long value; } Link;
        __kernel void add_list(__global const Link* first, __global long* sum) {
            *sum = 0;
            for (__global const Link* link = first; link; link = link->next) {
                *sum += link->value;
            }
        })",
                                            "add_list");
    for (const std::size_t count : trials.few_lengths()) {
        const Ints values = trials.numbers<cl_int>(count, 1, 9);
        const cl_long sum = std::accumulate(values.begin(), values.end(), cl_long{0});
        const Calls calls = trials.expect(
            label(count), [&] { return std::vector{shared_list(trials, kernel, values)}; },
            std::vector{sum});
        HostTrials::require(calls.maps > 0, "The sum is right, but no shared memory was mapped.");
    }
}
