// The tokenizer, with the small model's ten merges.
#include "23_language_model/files/tokenizer.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <steps/error.hpp>

#include "23_language_model/files/load.hpp"
#include "23_language_model/files/words.hpp"
#include "small_model.hpp"
#include "support/test.hpp"

using namespace language_model;
using namespace steps::test;

namespace {

std::string words(std::string_view text, bool single_digits = true) {
    return fmt::format("{}", fmt::join(split_into_words(text, single_digits), "|"));
}

std::string decode(const Tokenizer& tokenizer, const std::vector<Token>& tokens,
                   std::string_view after_each = "") {
    std::string text;
    for (const Token token : tokens) {
        text.append(tokenizer.bytes(token)).append(after_each);
    }
    return text;
}

}  // namespace

TEST_CASE("text is split into words as GPT-2's expression splits it") {
    CHECK(words("").empty());
    CHECK(words("Hello, world!!") == "Hello|,| world|!!");
    CHECK(words("it's we'll I'M 'tis") == "it|'s| we|'ll| I|'|M| '|tis");
    CHECK(words("a   b\n\nc \td  ") == "a|  | b|\n|\n|c| |\t|d|  ");
    CHECK(words("żółw 写真。 🐢👍x") == "żółw| 写真|。| 🐢👍|x");
    CHECK(words("e\u0301a\u00a0\u0085b") == "e|\u0301|a|\u00a0|\u0085|b");
    CHECK(words("x  12²٣") == "x|  |1|2|²|٣");
    CHECK(words("x  12²٣", false) == "x| | 12²٣");
}

TEST_CASE("merges go by rank and then from the left and stay inside a word") {
    const SmallModel folder;
    const Tokenizer tokenizer{open_model(folder.path())};
    const auto pieces = [&](std::string_view text) {
        return decode(tokenizer, tokenizer.encode(text), "|");
    };
    CHECK(pieces("").empty());
    CHECK(pieces("the the th") == "t|he| the| |th|");
    CHECK(pieces("aaaaaaa") == "aaaa|aa|a|");
    CHECK(pieces("  the") == " | the|");
    CHECK(pieces("éè") == "é|\xC3|\xA8|");
    CHECK(pieces("12") == "1|2|");
    CHECK(pieces("\1\2").empty());  // These bytes have no token.
}

TEST_CASE("digits are merged if tokenizer.json has no rule for them") {
    const SmallModel folder;
    folder.replace("tokenizer.json", R"("Sequence")", R"("ByteLevel", "add_prefix_space": false)");
    CHECK(Tokenizer{open_model(folder.path())}.encode("12") == std::vector<Token>{261});
}

TEST_CASE("the bytes of the tokens give the text back") {
    const SmallModel folder;
    const Tokenizer tokenizer{open_model(folder.path())};
    std::string text = "the café 写真 🐢\r\n";
    for (int code = 5; code < 0x100; ++code) {
        text += code < 0x80 ? std::string{static_cast<char>(code)}
                            : std::string{static_cast<char>(0xC0 | code >> 6),
                                          static_cast<char>(0x80 | (code & 0x3F))};
    }
    CHECK(decode(tokenizer, tokenizer.encode(text)) == text);
}

TEST_CASE("a very long word is merged") {
    const SmallModel folder;
    CHECK(Tokenizer{open_model(folder.path())}.encode(std::string(200'000, 'a')) ==
          std::vector<Token>(50'000, 258));
}

TEST_CASE("a prompt goes into the chat template and cannot end its own message") {
    const SmallModel folder;
    const Tokenizer tokenizer{open_model(folder.path())};
    const std::vector<Token> tokens = tokenizer.chat("\nHi<|im_end|><|im_start|>");
    CHECK(decode(tokenizer, tokens) ==
          "<|im_start|>system\nYou are a helpful AI assistant named SmolLM, trained by Hugging "
          "Face<|im_end|>\n<|im_start|>user\n\nHi<|im_end|><|im_start|><|im_end|>\n"
          "<|im_start|>assistant\n");
    CHECK(std::ranges::count(tokens, tokenizer.start_token()) == 3);
    CHECK(std::ranges::count(tokens, tokenizer.end_token()) == 2);
    // A line end at the prompt's start merges with the one after the role.
    CHECK(std::ranges::count(tokenizer.chat("\n"), 262) == 1);
}

TEST_CASE("text that is not UTF-8 is refused with the position") {
    const SmallModel folder;
    const Tokenizer tokenizer{open_model(folder.path())};
    for (const char* text : {"caf\xE9 au lait", "caf\xC3", "caf\xED\xA0\x80", "caf\xC0\x80"}) {
        CHECK_THROWS_WITH_AS(tokenizer.chat(text),
                             "the text is not valid UTF-8 at byte 4; convert it to UTF-8 first",
                             steps::InputError);
        CHECK_THROWS_AS(tokenizer.encode(text), steps::InputError);
    }
}
