#include "sampling.hpp"

#include <algorithm>
#include <cmath>

#include <steps/error.hpp>

namespace language_model {

std::vector<double> probabilities(const std::vector<float>& logits, double temperature) {
    const double largest = std::ranges::max(logits);
    std::vector<double> result;
    result.reserve(logits.size());
    double total = 0;
    for (const float logit : logits) {
        result.push_back(std::exp((logit - largest) / temperature));
        total += result.back();
    }
    for (double& probability : result) {
        probability /= total;
    }
    return result;
}

Token Sampler::choose(Transformer& transformer) {
    if (temperature_ == 0) {
        return transformer.best_token();
    }
    // Lay the probabilities end to end from 0 to 1, and find the one in which a random point lies.
    const std::vector<double> chances = probabilities(transformer.logits(), temperature_);
    double point = random_.floats(1, 0, 1)[0];
    Token token = 0;
    while (token + 1 < chances.size() && point >= chances[token]) {
        point -= chances[token++];
    }
    return token;
}

// [begin generate]
bool generate(Transformer& transformer, Sampler& sampler, std::size_t limit, Token end,
              const std::function<void(Token)>& show) {
    for (std::size_t written = 1; written <= limit; ++written) {
        const Token token = sampler.choose(transformer);
        if (token == end) {
            return true;
        }
        show(token);
        if (written == limit || transformer.length() == transformer.capacity()) {
            break;
        }
        transformer.read(token);
    }
    return false;
}
// [end generate]

double perplexity(Transformer& transformer, std::span<const Token> text) {
    if (text.size() < 2) {
        throw steps::InputError{"perplexity needs a text of at least two tokens"};
    }
    transformer.restart();
    double sum = 0;
    for (std::size_t i = 1; i < text.size(); ++i) {
        transformer.read(text[i - 1]);
        sum -= std::log(probabilities(transformer.logits(), 1).at(text[i]));
    }
    return std::exp(sum / static_cast<double>(text.size() - 1));
}

}  // namespace language_model
