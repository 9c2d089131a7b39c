#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t n, std::size_t k, std::optional<Target> target) {
        const Floats a = halved(trials.digits<float>(k));
        const Floats b = trials.digits<float>(k * n);
        Floats c(n);
        for (std::size_t i = 0; i < b.size(); ++i) {
            c[i % n] += a[i / n] * b[i];
        }
        trials.launch({label(Shape{k, n}),
                       {n, 16},
                       {4, 16},
                       {input(a), input(b), output(c), value<cl_uint>(n), value<cl_uint>(k)},
                       target});
    };
    trial(3, 5, {});
    trial(1, 1, {});
    trial(5, 47, {});
    trial(2, trials.large(83), {});
    trial(trials.large(9), 17, {});
    trial(8, 128, Target{.global = 2200, .method = Method::local_memory, .unevenness = 2});
}
