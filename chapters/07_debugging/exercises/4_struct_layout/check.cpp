#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    const auto struct_layout = trials.function<Floats(const cl::Context&, cl::CommandQueue&,
                                                      const cl::Kernel&, const Floats&)>();
    const cl::Kernel kernel = trials.build_kernel(R"(
        typedef struct { float3 sides; float density; } Box;
        __kernel void weigh(__global const Box* boxes, __global float* weights) {
            const size_t i = get_global_id(0);
            weights[i] = boxes[i].sides.x * boxes[i].sides.y * boxes[i].sides.z * boxes[i].density;
        })",
                                                  "weigh");
    for (const std::size_t count : {std::size_t{7}, std::size_t{1}, trials.large()}) {
        const Floats numbers = trials.random.integers<float>(4 * count, 1, 9);
        trials.expect(
            label(count),
            [&] { return struct_layout(trials.context, trials.queue, kernel, numbers); },
            tabulate<float>(count, [&](auto i) {
                return numbers[4 * i] * numbers[4 * i + 1] * numbers[4 * i + 2] *
                       numbers[4 * i + 3];
            }));
    }
}
