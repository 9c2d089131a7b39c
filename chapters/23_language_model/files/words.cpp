// The words are the matches of GPT-2's regular expression, which std::regex cannot run because it
// has no Unicode classes:
//     's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+
#include "words.hpp"

#include <cstddef>
#include <span>

#include <fmt/format.h>
#include <utf8proc.h>
#include <steps/error.hpp>

namespace language_model {
namespace {

enum class Kind { letter, digit, space, symbol };

struct Character {
    Kind kind;
    std::string_view rest;  ///< The text from this character on.
};

Kind kind_of(utf8proc_int32_t code) {
    // Unicode counts the tab and the line ends as white space, but gives them another category.
    if ((code >= '\t' && code <= '\r') || code == 0x85) {
        return Kind::space;
    }
    switch (*utf8proc_category_string(code)) {  // "Lu" is an upper-case letter, for example.
        case 'L':
            return Kind::letter;
        case 'N':
            return Kind::digit;
        case 'Z':
            return Kind::space;
        default:
            return Kind::symbol;
    }
}

std::vector<Character> characters_of(std::string_view text) {
    std::vector<Character> characters;
    for (std::string_view rest = text; !rest.empty();) {
        utf8proc_int32_t code = 0;
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()),
                                             std::ssize(rest), &code);
        if (length < 0) {
            throw steps::InputError{
                fmt::format("the text is not valid UTF-8 at byte {}; convert it to UTF-8 first",
                            text.size() - rest.size() + 1)};
        }
        characters.push_back({kind_of(code), rest});
        rest.remove_prefix(length);
    }
    return characters;
}

/// How many characters the first word of `text` has.
std::size_t first_word_length(std::span<const Character> text, bool single_digits) {
    const auto ends_at = [&](std::size_t at) {
        return at == text.size() || (single_digits && text[at].kind == Kind::digit);
    };
    if (ends_at(0) || ends_at(1)) {
        return 1;
    }
    for (const std::string_view ending : {"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"}) {
        if (text[0].rest.starts_with(ending)) {
            return ending.size();
        }
    }
    const Kind kind = text[0].rest.starts_with(' ') ? text[1].kind : text[0].kind;
    std::size_t length = 1;
    while (!ends_at(length) && text[length].kind == kind) {
        ++length;
    }
    // A run of white space leaves its last character to the word that follows.
    return kind == Kind::space && length > 1 && !ends_at(length) ? length - 1 : length;
}

}  // namespace

std::vector<std::string_view> split_into_words(std::string_view text, bool single_digits) {
    const std::vector<Character> characters = characters_of(text);
    std::vector<std::string_view> words;
    for (std::span<const Character> left{characters}; !left.empty();) {
        std::string_view word = left[0].rest;
        left = left.subspan(first_word_length(left, single_digits));
        word.remove_suffix(left.empty() ? 0 : left[0].rest.size());
        words.push_back(word);
    }
    return words;
}

}  // namespace language_model
