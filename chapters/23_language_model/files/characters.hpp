// Holds back the bytes of a token that ends in the middle of a UTF-8 character.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace language_model {

class WholeCharacters {
public:
    /// Takes the next bytes, and returns the characters that are now complete. Bytes that cannot
    /// be UTF-8 become the replacement character, U+FFFD. So do control characters, except for
    /// tabs and line ends.
    std::string add(std::string_view bytes);

    /// At the end of the text: U+FFFD if a character is still incomplete, and otherwise nothing.
    std::string finish() {
        return std::string{std::exchange(waiting_, {}).empty() ? "" : replacement};
    }

private:
    static constexpr std::string_view replacement = "\xEF\xBF\xBD";

    std::string waiting_;  ///< The first bytes of an incomplete character.
};

}  // namespace language_model
