// Text to tokens, and tokens back to text. tokenizer.md explains the steps.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "23_language_model/model.hpp"

namespace language_model {

/// A rule that joins two neighbouring tokens into one. The rule with the lowest rank goes first.
struct Merge {
    std::size_t rank = 0;
    Token joined = 0;
};

/// One number for two neighbouring tokens.
constexpr std::uint64_t pair_key(Token left, Token right) {
    return static_cast<std::uint64_t>(left) << 32 | static_cast<std::uint64_t>(right);
}

/// What tokenizer.json holds.
struct Vocabulary {
    std::vector<std::string> bytes;                       ///< The bytes of each token.
    std::array<std::optional<Token>, 256> token_of_byte;  ///< A few bytes have no token.
    std::unordered_map<std::uint64_t, Merge> merges;      ///< Found by pair_key().
    bool single_digits = false;                           ///< Each digit is a word of its own.
    Token start_of_message = 0;                           ///< `<|im_start|>`
    Token end_of_message = 0;                             ///< `<|im_end|>`
};

struct ModelFolder;

class Tokenizer {
public:
    /// Reads tokenizer.json in `folder`, and checks it against config.json. Throws as
    /// load_model() does.
    explicit Tokenizer(const ModelFolder& folder);

    /// The tokens of `text`; none if it is empty. All of it is ordinary text, so `<|im_end|>`
    /// gives the tokens of those ten characters. Throws steps::InputError unless it is UTF-8.
    std::vector<Token> encode(std::string_view text) const;

    /// The tokens of a conversation in which the user has said `prompt`, and the answer is next.
    std::vector<Token> chat(std::string_view prompt) const;

    /// The bytes of a token. They can start or end in the middle of a character.
    std::string_view bytes(Token token) const { return vocabulary_.bytes.at(token); }

    /// The token that starts each message.
    Token start_token() const { return vocabulary_.start_of_message; }

    /// The token that the model writes when its answer is complete.
    Token end_token() const { return vocabulary_.end_of_message; }

private:
    Vocabulary vocabulary_;
};

}  // namespace language_model
