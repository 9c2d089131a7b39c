#pragma once

#include <functional>

#include <steps/fast_matmul.hpp>

#include "network.hpp"

namespace neural_picture {

/// The same network from separate parts: chapter 13's product, and then a pass for each extra.
class UnfusedNetwork : public Network {
public:
    using Matmul = std::function<decltype(steps::matmul)>;

    UnfusedNetwork(const steps::Lab& lab, const Problem& problem, Matmul matmul = steps::matmul);

    /// The events are those of the passes, since steps::matmul gives none.
    std::vector<cl::Event> forward(std::size_t layer) override;

private:
    void pass_back(std::size_t layer) override;

    Matmul matmul_;
    Stage add_biases_, apply_relu_, clear_blame_;
};

}  // namespace neural_picture
