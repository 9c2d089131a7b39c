#include "unfused.hpp"

#include <utility>

#include "embedded_kernels.hpp"

namespace neural_picture {

UnfusedNetwork::UnfusedNetwork(const steps::Lab& lab, const Problem& problem, Matmul matmul)
    : Network{lab, problem},
      matmul_{std::move(matmul)},
      add_biases_{lab, kernels::unfused, "add_biases"},
      apply_relu_{lab, kernels::unfused, "apply_relu"},
      clear_blame_{lab, kernels::unfused, "clear_blame"} {}

std::vector<cl::Event> UnfusedNetwork::forward(std::size_t layer) {
    const auto& mine = arrays_.layers[layer];
    const std::size_t quads = sizes_.outputs(layer) / 4;
    const std::size_t count = sizes_.batch * quads;
    matmul_(lab_, arrays_.input_of(layer), mine.weights, mine.out, sizes_.batch,
            sizes_.outputs(layer), sizes_.neurons);
    std::vector<cl::Event> passes{
        add_biases_(count, mine.out, mine.weights, count, sizes_.neurons * quads, quads)};
    if (layer + 1 < layer_count) {
        passes.push_back(apply_relu_(count, mine.out, count));
    }
    return passes;
}

void UnfusedNetwork::pass_back(std::size_t layer) {
    const auto& before = arrays_.layers[layer - 1];
    const std::size_t count = sizes_.batch * sizes_.neurons / 4;
    matmul_(lab_, arrays_.layers[layer].blame, transposed_, before.blame, sizes_.batch,
            sizes_.neurons, sizes_.outputs(layer));
    clear_blame_(count, before.blame, before.out, count);
}

}  // namespace neural_picture
