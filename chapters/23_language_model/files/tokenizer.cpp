#include "tokenizer.hpp"

#include <functional>
#include <queue>
#include <utility>

#include "load.hpp"
#include "words.hpp"

namespace language_model {
namespace {

/// The tokens of one word, as a linked list. A merge keeps the left piece and unlinks the right.
class Word {
public:
    /// One piece for each byte. Like transformers, it leaves out a byte that has no token.
    Word(const Vocabulary& vocabulary, std::string_view text) : vocabulary_{vocabulary} {
        for (const char byte : text) {
            if (const auto token = vocabulary.token_of_byte[static_cast<unsigned char>(byte)]) {
                pieces_.push_back({*token, pieces_.size() - 1, pieces_.size() + 1});
            }
        }
        for (std::size_t left = 0; left < pieces_.size(); ++left) {
            offer(left);
        }
    }

    /// Applies the merge of the lowest rank, leftmost first, until there is none. The queue finds
    /// each one without a search, so a word of n bytes takes time in proportion to n log n.
    void merge_all() {
        while (!offers_.empty()) {
            const auto [rank, left] = offers_.top();
            offers_.pop();
            const Merge* merge = merge_at(left);
            if (merge == nullptr || merge->rank != rank) {
                continue;  // Another merge has taken one of the two pieces since.
            }
            Piece& piece = pieces_[left];
            piece.token = merge->joined;
            piece.next = std::exchange(pieces_[piece.next].next, none);
            if (piece.next < pieces_.size()) {
                pieces_[piece.next].previous = left;
            }
            offer(piece.previous);
            offer(left);
        }
    }

    void append_to(std::vector<Token>& tokens) const {
        for (std::size_t at = 0; at < pieces_.size(); at = pieces_[at].next) {
            tokens.push_back(pieces_[at].token);
        }
    }

private:
    /// A link that is not a position in pieces_ means that there is no such neighbour.
    struct Piece {
        Token token;
        std::size_t previous;
        std::size_t next;
    };
    static constexpr std::size_t none = SIZE_MAX;

    /// The merge of the piece at `left` with the next one, if there is such a merge.
    const Merge* merge_at(std::size_t left) const {
        if (left >= pieces_.size() || pieces_[left].next >= pieces_.size()) {
            return nullptr;
        }
        const Piece& piece = pieces_[left];
        const auto found =
            vocabulary_.merges.find(pair_key(piece.token, pieces_[piece.next].token));
        return found == vocabulary_.merges.end() ? nullptr : &found->second;
    }

    void offer(std::size_t left) {
        if (const Merge* merge = merge_at(left)) {
            offers_.emplace(merge->rank, left);
        }
    }

    using Offer = std::pair<std::size_t, std::size_t>;  // A merge's rank, and its left piece.

    const Vocabulary& vocabulary_;
    std::vector<Piece> pieces_;
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers_;
};

}  // namespace

Tokenizer::Tokenizer(const ModelFolder& folder) : vocabulary_{load_vocabulary(folder)} {}

std::vector<Token> Tokenizer::encode(std::string_view text) const {
    std::vector<Token> tokens;
    for (const std::string_view bytes : split_into_words(text, vocabulary_.single_digits)) {
        Word word{vocabulary_, bytes};
        word.merge_all();
        word.append_to(tokens);
    }
    return tokens;
}

std::vector<Token> Tokenizer::chat(std::string_view prompt) const {
    // Alone, so that the error for a prompt that is not UTF-8 counts bytes from the prompt's start.
    split_into_words(prompt, vocabulary_.single_digits);

    // [begin chat]
    std::vector<Token> tokens;
    const auto add_text = [&](const std::string& text) {
        const std::vector<Token> more = encode(text);
        tokens.insert(tokens.end(), more.begin(), more.end());
    };
    const auto add_message = [&](const std::string& role, std::string_view text) {
        tokens.push_back(vocabulary_.start_of_message);
        add_text(role + "\n" + std::string{text});
        tokens.push_back(vocabulary_.end_of_message);
        add_text("\n");
    };
    add_message("system", "You are a helpful AI assistant named SmolLM, trained by Hugging Face");
    add_message("user", prompt);
    tokens.push_back(vocabulary_.start_of_message);
    add_text("assistant\n");
    // [end chat]
    return tokens;
}

}  // namespace language_model
