// What every way to run a model offers: plain C++, the lesson's kernels, and the tuned kernels.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model.hpp"

namespace language_model {

/// Reads a text, and scores each token of the vocabulary as the next one.
class Transformer {
public:
    Transformer(const Transformer&) = delete;  // A copy would write to the same cache.
    Transformer& operator=(const Transformer&) = delete;
    virtual ~Transformer() = default;

    /// Adds `tokens` to the text, and need not wait for the device. Throws steps::InputError if
    /// there are none, if one is not in the vocabulary, or if the text would pass capacity().
    void read(std::span<const Token> tokens);
    void read(Token token) { read({&token, 1}); }

    /// After read(): waits, and returns a score for each token of the vocabulary.
    virtual std::vector<float> logits() = 0;

    /// After read(): waits, and returns the token with the largest logit, or the first of several.
    virtual Token best_token() = 0;

    /// Forgets the text.
    void restart() { length_ = 0; }

    const Config& config() const { return config_; }
    std::size_t length() const { return length_; }
    std::size_t capacity() const { return capacity_; }

protected:
    /// `capacity` is the most tokens that the text will have, so it sets the size of the cache.
    /// Throws steps::InputError if that is 0 or above the context, and as check_config() does.
    Transformer(const Config& config, std::size_t capacity);

private:
    /// Runs `tokens` through the layers. The first of them has this position in the text.
    virtual void forward(std::span<const Token> tokens, std::size_t position) = 0;

    Config config_;
    std::size_t capacity_;
    std::size_t length_ = 0;
};

}  // namespace language_model
