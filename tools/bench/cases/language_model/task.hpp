// The two jobs of a language model, as every contender in C++ does them.
#pragma once

#include <cstddef>
#include <vector>

#include "23_language_model/transformer.hpp"

namespace bench::model {

using Tokens = std::vector<language_model::Token>;

/// To write N tokens, the prompt has 1 token, and `count` is N. To read a prompt, `count` is 1.
struct Task {
    Tokens prompt;
    std::size_t count = 0;

    /// The tokens that pass through the model.
    std::size_t length() const { return prompt.size() + count - 1; }

    /// Starts a new text, reads the prompt, and returns the `count` tokens that it writes.
    Tokens run(language_model::Transformer& transformer) const {
        transformer.restart();
        transformer.read(prompt);
        Tokens written{transformer.best_token()};
        while (written.size() < count) {
            transformer.read(written.back());
            written.push_back(transformer.best_token());
        }
        return written;
    }
};

}  // namespace bench::model
