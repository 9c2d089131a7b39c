// The tokenizer's first step. No token reaches from one word into the next.
#pragma once

#include <string_view>
#include <vector>

namespace language_model {

/// Splits all of `text` into words: runs of letters, of digits, of symbols or of white space. A
/// space belongs to the word after it. With `single_digits`, each digit is a word of its own.
/// Throws steps::InputError unless the text is UTF-8.
std::vector<std::string_view> split_into_words(std::string_view text, bool single_digits);

}  // namespace language_model
