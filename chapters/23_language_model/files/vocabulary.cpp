// tokenizer.json: the bytes of each token, and the merges.
#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <utf8proc.h>

#include "json.hpp"
#include "load.hpp"
#include "model_file.hpp"

namespace language_model {
namespace {

/// Each token by its spelling in the file.
using Spellings = std::unordered_map<std::string, Token>;

/// JSON holds characters and not bytes, so the file spells each byte as one visible character.
/// A byte that is visible in Latin-1 stands for itself. The others are numbered from U+0100, in
/// order, which makes the space 'Ġ'.
std::unordered_map<utf8proc_int32_t, char> byte_of_each_character() {
    std::unordered_map<utf8proc_int32_t, char> bytes;
    utf8proc_int32_t next = 0x100;
    for (utf8proc_int32_t byte = 0; byte < 256; ++byte) {
        const bool visible = (byte >= '!' && byte <= '~') || (byte >= 0xA1 && byte != 0xAD);
        bytes[visible ? byte : next++] = static_cast<char>(byte);
    }
    return bytes;
}

std::string bytes_spelled_by(std::string_view spelling, const Json& entry) {
    static const auto byte_of = byte_of_each_character();
    std::string bytes;
    while (!spelling.empty()) {
        utf8proc_int32_t character = 0;
        const auto length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(spelling.data()),
                             std::ssize(spelling), &character);
        if (!byte_of.contains(character)) {
            entry.refuse("its name holds a character that stands for no byte");
        }
        bytes += byte_of.at(character);
        spelling.remove_prefix(length);
    }
    return bytes;
}

/// With any other value, the model would get other tokens than those that it was trained on.
void require_our_kind(const Json& json) {
    const Json model = json["model"];
    model["type"].require(R"("BPE")");
    model["dropout"].require_if_present("null");
    model["unk_token"].require_if_present("null");
    model["byte_fallback"].require_if_present("false");
    model["ignore_merges"].require_if_present("false");
    model["continuing_subword_prefix"].require_if_present(R"("")");
    model["end_of_word_suffix"].require_if_present(R"("")");
    json["normalizer"].require_if_present("null");
    json["decoder"]["type"].require(R"("ByteLevel")");
}

/// Refuses any way to split text into words but the two of split_into_words().
bool has_single_digits(const Json& pre_tokenizer) {
    const bool sequence = pre_tokenizer["type"].is(R"("Sequence")");
    const std::vector<Json> parts =
        sequence ? pre_tokenizer["pretokenizers"].items() : std::vector<Json>(1, pre_tokenizer);
    if (sequence) {
        if (parts.size() != 2) {
            pre_tokenizer["pretokenizers"].refuse("it must hold Digits and then ByteLevel");
        }
        parts.front()["type"].require(R"("Digits")");
        parts.front()["individual_digits"].require("true");
    }
    parts.back()["type"].require(R"("ByteLevel")");
    parts.back()["add_prefix_space"].require("false");
    parts.back()["use_regex"].require_if_present("true");
    return sequence;
}

/// Gives its bytes to the token that `id` names, and returns that token.
Token define_token(Vocabulary& vocabulary, const Json& id, const std::string& bytes) {
    const std::size_t count = vocabulary.bytes.size();
    const auto token = static_cast<Token>(id.whole_number(0, Token{0} - 1));
    if (token >= count) {
        id.refuse(fmt::format("config.json says that there are only {} tokens", count));
    }
    if (!vocabulary.bytes[token].empty() && vocabulary.bytes[token] != bytes) {
        id.refuse("another token has the same number");
    }
    vocabulary.bytes[token] = bytes;
    return token;
}

Spellings read_tokens(Vocabulary& vocabulary, const Json& vocab) {
    Spellings spellings;
    for (const auto& [spelling, id] : vocab.members()) {
        const std::string bytes = bytes_spelled_by(spelling, id);
        const Token token = define_token(vocabulary, id, bytes);
        spellings[spelling] = token;
        if (bytes.size() == 1) {
            vocabulary.token_of_byte[static_cast<unsigned char>(bytes[0])] = token;
        }
    }
    return spellings;
}

void read_special_tokens(Vocabulary& vocabulary, const Json& added_tokens) {
    Spellings special;
    for (const Json& added : added_tokens.items()) {
        added["special"].require("true");
        const std::string content = added["content"].text();
        special[content] = define_token(vocabulary, added["id"], content);
    }
    if (!special.contains("<|im_start|>") || !special.contains("<|im_end|>")) {
        added_tokens.refuse("the chat template needs <|im_start|> and <|im_end|> among them");
    }
    vocabulary.start_of_message = special["<|im_start|>"];
    vocabulary.end_of_message = special["<|im_end|>"];
}

/// Older files write a merge as "left right", and newer ones as ["left", "right"].
std::pair<std::string, std::string> halves_of(const Json& merge) {
    if (merge.is_list()) {
        if (const std::vector<Json> halves = merge.items(); halves.size() == 2) {
            return {halves[0].text(), halves[1].text()};
        }
    } else {
        const std::string text = merge.text();
        if (const std::size_t space = text.find(' '); space != std::string::npos) {
            return {text.substr(0, space), text.substr(space + 1)};
        }
    }
    merge.refuse("a merge must name two tokens");
}

void read_merges(Vocabulary& vocabulary, const Json& merges, const Spellings& spellings) {
    std::size_t rank = 0;
    for (const Json& merge : merges.items()) {
        const auto token = [&](const std::string& spelling) {
            const auto found = spellings.find(spelling);
            if (found == spellings.end()) {
                merge.refuse(fmt::format("'model.vocab' lacks the token '{:.100}'", spelling));
            }
            return found->second;
        };
        const auto [left, right] = halves_of(merge);
        vocabulary.merges[pair_key(token(left), token(right))] = {rank++, token(left + right)};
    }
}

/// A model that was not trained for chat ends its text with another token, and would never stop.
void require_end_token(const Json& eos_token_id, Token end) {
    const std::vector<Json> ids =
        eos_token_id.is_list() ? eos_token_id.items() : std::vector<Json>(1, eos_token_id);
    if (std::ranges::none_of(ids, [&](const Json& id) { return id.is(std::to_string(end)); })) {
        eos_token_id.refuse(fmt::format(
            "an answer must end with <|im_end|>, which is token {} in tokenizer.json. Use a model "
            "that was trained for chat: its name ends in Instruct",
            end));
    }
}

}  // namespace

Vocabulary load_vocabulary(const ModelFolder& folder) {
    Vocabulary vocabulary;
    vocabulary.bytes.resize(folder.config.vocabulary);

    const Json json = Json::load(folder.path, "tokenizer.json");
    require_our_kind(json);
    vocabulary.single_digits = has_single_digits(json["pre_tokenizer"]);
    const Spellings spellings = read_tokens(vocabulary, json["model"]["vocab"]);
    read_special_tokens(vocabulary, json["added_tokens"]);
    read_merges(vocabulary, json["model"]["merges"], spellings);

    const auto& bytes = vocabulary.bytes;
    if (const auto gap = std::ranges::find(bytes, std::string{}); gap != bytes.end()) {
        refuse_file(folder.path / "tokenizer.json",
                    fmt::format("it lacks token {}, but config.json says that there are {} tokens",
                                gap - bytes.begin(), bytes.size()));
    }
    require_end_token(*folder.end_tokens, vocabulary.end_of_message);
    return vocabulary;
}

}  // namespace language_model
