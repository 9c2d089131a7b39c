#include "characters.hpp"

#include <cstddef>

namespace language_model {
namespace {

constexpr std::string_view replacement = "\xEF\xBF\xBD";

/// The bytes in a character that starts with `first`, or 0 if none starts so.
std::size_t length_of(unsigned char first) {
    if (first < 0xC2) {
        return first < 0x80 ? 1 : 0;
    }
    return first < 0xE0 ? 2 : first < 0xF0 ? 3 : first < 0xF5 ? 4 : 0;
}

bool can_follow(std::string_view start, unsigned char next) {
    // Four first bytes allow only some second bytes.
    const unsigned low = start == "\xE0" ? 0xA0 : start == "\xF0" ? 0x90 : 0x80;
    const unsigned high = start == "\xED" ? 0x9F : start == "\xF4" ? 0x8F : 0xBF;
    return next >= low && next <= high;
}

/// Whether a terminal could take this character as a command, as it takes the escape character.
bool is_control(std::string_view character) {
    const bool is_layout = character == "\n" || character == "\r" || character == "\t";
    return (character < " " && !is_layout) || (character >= "\x7F" && character < "\xC2\xA0");
}

}  // namespace

std::string WholeCharacters::add(std::string_view bytes) {
    std::string text;
    for (const char byte : bytes) {
        if (!can_follow(waiting_, static_cast<unsigned char>(byte))) {
            text += finish();
        }
        waiting_ += byte;
        const std::size_t length = length_of(static_cast<unsigned char>(waiting_.front()));
        if (length == 0) {
            text += finish();
        } else if (length == waiting_.size()) {
            text += is_control(waiting_) ? replacement : std::string_view{waiting_};
            waiting_.clear();
        }
    }
    return text;
}

std::string WholeCharacters::finish() {
    const bool is_incomplete = !waiting_.empty();
    waiting_.clear();
    return std::string{is_incomplete ? replacement : ""};
}

}  // namespace language_model
