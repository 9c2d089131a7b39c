#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, std::size_t k, std::optional<Target> target) {
        const cl::NDRange range{shape.cols / 128 * 64, shape.rows / 16};
        trials.launch(multiplication(trials, shape, k, range, {64, 1}, target));
    };
    trial({16, 128}, 4, {});
    trial({round_up(trials.large(32 * 16) / 16, 16), 128}, 20, {});
    trial({16, round_up(trials.large(256), 128)}, 4, {});
    // In each of three steps, two warps take 40 passes to read the tiles, and 10 to fill them.
    trial({16, 128}, 12, Target{.passes = 320, .method = Method::local_memory});
}
