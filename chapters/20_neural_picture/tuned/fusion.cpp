#include "fusion.hpp"

#include "../reference.hpp"
#include "unfused.hpp"

namespace neural_picture::tuned {
namespace {

template <class AnyNetwork>
bool check_training(demo::Run& run, const char* label, const Problem& problem) {
    return run.check(label, [&] {
        AnyNetwork network{run.lab, problem};
        return check_step(problem, record_step(network, problem));
    });
}

}  // namespace

void compare_fusion(demo::Run& run, const Problem& problem) {
    if (!check_training<Network>(run, "a fused step", problem) ||
        !check_training<UnfusedNetwork>(run, "an unfused step", problem)) {
        return;
    }

    Network fused{run.lab, problem};
    UnfusedNetwork unfused{run.lab, problem};
    fused.train(0, 0);  // To give layer 1 its input.
    unfused.train(0, 0);

    const std::size_t neurons = problem.sizes.neurons;
    const std::size_t values = problem.sizes.batch * neurons;
    const auto print_row = [&](const char* name, std::size_t operations, std::size_t weights,
                               const std::function<cl::Event()>& launch) {
        const double ms = run.time(name, [&] { return steps::event_ms(launch()); });
        fmt::print("{:<12}{:>12}{:>12}{:>10.3f}\n", name, operations,
                   (2 * values + weights) * sizeof(float), ms);
    };
    fmt::print("\n{:<12}{:>12}{:>12}{:>10}\n", "one layer", "operations", "bytes", "ms");
    print_row("dense_layer", values * (2 * neurons + 1), problem.sizes.weights(1),
              [&] { return fused.dense_layer(1); });
    fmt::print("Without fusing, these two follow the product:\n");
    print_row("add_biases", values, neurons, [&] { return unfused.forward(1).at(0); });
    print_row("apply_relu", values, 0, [&] { return unfused.forward(1).at(1); });
    fmt::print("\n");
}

}  // namespace neural_picture::tuned
