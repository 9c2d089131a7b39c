#include "unfused.hpp"

#include <steps/fast_matmul.hpp>

#include "embedded_kernels.hpp"

namespace neural_picture::tuned {

UnfusedNetwork::UnfusedNetwork(const steps::Lab& lab, const Problem& problem)
    : lab_{lab},
      sizes_{problem.sizes},
      network_{lab, problem},
      add_biases_{lab, kernels::unfused, "add_biases"},
      apply_relu_{lab, kernels::unfused, "apply_relu"},
      relu_backward_{lab, kernels::unfused, "relu_backward"} {}

void UnfusedNetwork::train(std::size_t first, float rate) {
    network_.take_batch(first);
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        forward(layer);
    }
    network_.colour_gradients(first);
    for (std::size_t layer = layer_count; layer-- > 0;) {
        if (layer > 0) {
            network_.transpose_weights(layer);
            pass_back(layer);
        }
        network_.weight_slopes(layer);
        network_.column_sums(layer);
        network_.adam_step(layer, rate);
    }
}

// [begin forward]
std::vector<cl::Event> UnfusedNetwork::forward(std::size_t layer) {
    const auto& mine = network_.arrays().layers[layer];
    const std::size_t cols4 = sizes_.outputs(layer) / 4;
    const std::size_t count = sizes_.batch * cols4;
    steps::matmul(lab_, network_.arrays().input_of(layer), mine.weights, mine.out, sizes_.batch,
                  sizes_.outputs(layer), sizes_.neurons);
    std::vector<cl::Event> events{
        add_biases_.launch(count, mine.out, mine.weights, count, sizes_.neurons * cols4, cols4)};
    if (layer + 1 < layer_count) {
        events.push_back(apply_relu_.launch(count, mine.out, count));
    }
    return events;
}
// [end forward]

void UnfusedNetwork::pass_back(std::size_t layer) {
    const auto& mine = network_.arrays().layers[layer];
    const auto& before = network_.arrays().layers[layer - 1];
    const std::size_t count = sizes_.batch * sizes_.neurons / 4;
    steps::matmul(lab_, mine.out_gradients, network_.transposed_weights(), before.out_gradients,
                  sizes_.batch, sizes_.neurons, sizes_.outputs(layer));
    relu_backward_.launch(count, before.out_gradients, before.out, count);
}

}  // namespace neural_picture::tuned
