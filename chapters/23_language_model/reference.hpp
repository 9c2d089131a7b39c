// The model in plain C++, in double precision. The kernels are checked against it.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "quantise.hpp"
#include "transformer.hpp"

namespace language_model {

class Reference final : public Transformer {
public:
    /// With Bits::eight it computes with the rounded weights, as a device does.
    Reference(const Model& model, Bits bits, std::size_t capacity);

    std::vector<float> logits() override;
    Token best_token() override;

    /// logits() before they are rounded to floats, for steps::compare.
    std::vector<double> exact_logits() const;

private:
    using Vector = std::vector<double>;
    using Weights = std::vector<float>;

    struct LayerData {
        std::vector<Bfloat16> attention_norm, feed_forward_norm;
        Weights query, key, value, output, gate, up, down;
        std::vector<Vector> keys, values;  ///< One of each for every token so far.
    };

    void forward(std::span<const Token> tokens, std::size_t position) override;

    Weights embeddings_;
    std::vector<Bfloat16> final_norm_;
    std::vector<LayerData> layers_;
    Vector x_;  ///< The last token's vector.
};

}  // namespace language_model
