#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto trial = [&](std::size_t tokens, std::size_t width8) {
        const Shape shape{tokens, 8 * width8};
        Floats gate_up = halved(trials.digits<float>(2 * shape.count()));
        gate_up[2] = 200;
        gate_up[5] = -200;
        const Floats out = tabulate<float>(shape, [&](auto token, auto i) {
            const double gate = gate_up[2 * token * shape.cols + i];
            const double up = gate_up[(2 * token + 1) * shape.cols + i];
            return static_cast<float>(gate / (1 + std::exp(-gate)) * up);
        });
        trials.launch(
            {fmt::format("width8 = {} and tokens = {}", width8, tokens),
             {tokens * width8},
             {tokens == 3 ? 4U : 64U},
             {as_vectors(input(gate_up), 8), as_vectors(within(output(out, shape.cols), 2e-4), 8),
              value<cl_uint>(width8), value<cl_uint>(tokens)}});
    };
    trial(2, 1);
    trial(1, 1);
    trial(3, 5);
    trial(4, 16);
    trial(trials.large(67), 1);
}
