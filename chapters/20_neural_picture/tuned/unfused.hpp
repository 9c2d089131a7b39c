// The lesson's network without fusing, to measure what fusing saves.
#pragma once

#include "../network.hpp"

namespace neural_picture::tuned {

/// In place of stages 3 and 4 it calls chapter 13's product, and then a separate kernel for each
/// piece of work that those stages fuse into their products.
class UnfusedNetwork {
public:
    UnfusedNetwork(const steps::Lab& lab, const Problem& problem);

    /// Enqueues one training step, on the batch that starts at row `first`.
    void train(std::size_t first, float rate);

    /// Enqueues one layer of the forward pass. Returns the events of the kernels after the product.
    std::vector<cl::Event> forward(std::size_t layer);

    Snapshot download() const { return network_.download(); }

private:
    void pass_back(std::size_t layer);

    steps::Lab lab_;
    Sizes sizes_;
    Network network_;
    Stage add_biases_, apply_relu_, relu_backward_;
};

}  // namespace neural_picture::tuned
