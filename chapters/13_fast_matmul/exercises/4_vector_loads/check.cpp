#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, std::size_t k, std::optional<Target> target) {
        const cl::NDRange range{shape.cols / 32 * 64, shape.rows / 32};
        trials.launch(multiplication(trials, shape, k, range, {64, 1}, target));
    };
    trial({32, 32}, 8, {});
    trial({round_up(trials.large(64), 32), 32}, 8, {});
    trial({32, round_up(trials.large(32), 32)}, 8, {});
    trial({32, 32}, round_up(trials.large(24), 8), {});
    // In each of two steps, 128 work-items make 2 global and 21 local accesses. Each stores 4.
    // A warp's reads take 48 passes in a step, and the least conflict in them makes that 64.
    trial({32, 64}, 16,
          Target{.global = 1100, .local = 6200, .passes = 560, .method = Method::local_memory});
}
