// From logits to a text: choosing each token, and measuring how well a model predicts a text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <steps/random.hpp>

#include "transformer.hpp"

namespace language_model {

/// The softmax of `logits` divided by `temperature`, which must be above 0.
std::vector<double> probabilities(const std::vector<float>& logits, double temperature);

class Sampler {
public:
    /// With a temperature of 0 it always takes the best token, and ignores the seed.
    Sampler(double temperature, std::uint32_t seed) : temperature_{temperature}, random_{seed} {}

    /// The token to follow what `transformer` has read.
    Token choose(Transformer& transformer);

private:
    double temperature_;
    steps::Random random_;
};

/// Continues the text that `transformer` has read, and calls `show` with each new token. It stops
/// after `limit` tokens, when the cache is full, or at the token `end`, which is not shown.
/// Returns true if it stopped at `end`.
bool generate(Transformer& transformer, Sampler& sampler, std::size_t limit, Token end,
              const std::function<void(Token)>& show);

/// The perplexity of `text`, whose first token is given and not predicted. It starts a new text.
/// Throws steps::InputError if there are fewer than two tokens.
double perplexity(Transformer& transformer, std::span<const Token> text);

}  // namespace language_model
