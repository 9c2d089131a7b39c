#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](Shape shape, std::size_t k, std::optional<Target> target) {
        trials.launch(multiplication(trials, shape, k, {shape.cols, shape.rows}, {16, 16}, target));
    };
    trial({5, 7}, 3, {});
    trial({1, 1}, 1, {});
    trial({17, 18}, 19, {});
    trial({trials.large(3), 2}, 2, {});
    trial({2, trials.large(3)}, 2, {});
    trial({2, 3}, trials.large(16), {});
    // Two groups each load four tiles of 32 sectors, and store one.
    trial({16, 32}, 32, Target{.sectors = 350, .passes = 1250, .method = Method::local_memory});
}
