#include "characters.hpp"

#include <algorithm>

#include <utf8proc.h>

namespace language_model {
namespace {

/// Whether a terminal could take this character as a command, as it takes the escape character.
bool is_control(utf8proc_int32_t code) {
    const bool is_layout = code == '\n' || code == '\r' || code == '\t';
    return utf8proc_category(code) == UTF8PROC_CATEGORY_CC && !is_layout;
}

/// In UTF-8, the later bytes of a character start with the bits 10.
bool starts_a_character(char byte) {
    return (byte & 0xC0) != 0x80;
}

}  // namespace

std::string WholeCharacters::add(std::string_view bytes) {
    waiting_ += bytes;
    std::string text;
    while (!waiting_.empty()) {
        utf8proc_int32_t code = 0;
        const auto length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(waiting_.data()),
                             std::ssize(waiting_), &code);
        if (length > 0) {
            text += is_control(code) ? replacement : std::string_view{waiting_}.substr(0, length);
            waiting_.erase(0, length);
            continue;
        }
        const auto next = std::find_if(waiting_.begin() + 1, waiting_.end(), starts_a_character);
        if (next == waiting_.end()) {
            break;  // The next token may complete the character.
        }
        text += replacement;
        waiting_.erase(waiting_.begin(), next);
    }
    return text;
}

}  // namespace language_model
