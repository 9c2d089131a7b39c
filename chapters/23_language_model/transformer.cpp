#include "transformer.hpp"

#include <string>

#include <steps/error.hpp>

namespace language_model {

Transformer::Transformer(const Config& config, std::size_t capacity)
    : config_{config}, capacity_{capacity} {
    check_config(config);
    if (capacity == 0 || capacity > config.context) {
        throw steps::InputError{"a text must have from 1 to " + std::to_string(config.context) +
                                " tokens for this model, not " + std::to_string(capacity)};
    }
}

void Transformer::read(std::span<const Token> tokens) {
    if (tokens.empty()) {
        throw steps::InputError{"there are no tokens to read"};
    }
    if (tokens.size() > capacity_ - length_) {
        throw steps::InputError{"the text would have " + std::to_string(length_ + tokens.size()) +
                                " tokens, but the cache has room for " + std::to_string(capacity_)};
    }
    for (const Token token : tokens) {
        if (token >= config_.vocabulary) {
            throw steps::InputError{"token " + std::to_string(token) +
                                    " is not in the model's vocabulary of " +
                                    std::to_string(config_.vocabulary)};
        }
    }
    forward(tokens, length_);
    length_ += tokens.size();
}

}  // namespace language_model
