// What the program does with a real model: it answers a prompt, or measures perplexity.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <memory>
#include <span>

#include <steps/system.hpp>

#include "demo.hpp"
#include "files/characters.hpp"
#include "files/load.hpp"
#include "files/tokenizer.hpp"
#include "internal/text.hpp"
#include "sampling.hpp"

namespace language_model {
namespace {

/// The real model on the device, or null if the variant's kernels fail on the tiny model.
std::unique_ptr<Transformer> load(demo::Run& run, const Variant& variant, const ModelFolder& folder,
                                  std::size_t capacity) {
    require_room(run.lab.device, folder.config, capacity);
    const Model model =
        steps::with_progress("Loading the model", [&] { return load_model(folder); });
    fmt::print("The kernels are first checked on a tiny seeded model.\n");
    if (!check_variant(run, variant)) {
        return nullptr;
    }
    const steps::Progress progress{"Preparing the kernels"};
    auto transformer = make_transformer(variant.name, lab_for_speed(run), model, capacity);

    // A driver may compile a kernel at its first launch, which must not count as the model's time.
    for (const std::size_t count : {std::min<std::size_t>(capacity, 5), std::size_t{1}}) {
        transformer->read(std::vector<Token>(count));
        transformer->best_token();
        transformer->restart();
    }
    return transformer;
}

std::vector<Token> prompt_tokens(const Tokenizer& tokenizer, const Request& request) {
    if (!request.raw) {
        return tokenizer.chat(request.prompt);
    }
    // The model can only continue a text, so an empty one gets the token that starts a message.
    const std::vector<Token> tokens = tokenizer.encode(request.prompt);
    return tokens.empty() ? std::vector{tokenizer.start_token()} : tokens;
}

void print_speed(const char* what, std::size_t tokens, double ms) {
    const auto count = static_cast<double>(tokens);
    fmt::print("{} {} token{} in {:.2f} s: {:.1f} tokens a second\n", what, tokens,
               tokens == 1 ? "" : "s", ms / 1000, 1000 * count / ms);
}

/// At most the first `limit` bytes of a text file, with no byte order mark and with \n for \r\n.
std::string read_text(const std::filesystem::path& path, std::size_t limit) {
    std::ifstream file{path, std::ios::binary};
    if (!file || std::filesystem::is_directory(path)) {
        throw steps::InputError{"cannot read the file " + steps::to_text(path)};
    }
    std::string text;
    // Past the limit, go on only to the end of a character.
    for (char byte = 0; file.get(byte) && text.size() < limit + ((byte & 0xC0) == 0x80 ? 3 : 0);) {
        if (byte != '\r' || file.peek() != '\n') {
            text += byte;
        }
    }
    if (text.find('\0') != std::string::npos) {
        throw steps::InputError{steps::to_text(path) +
                                " has zero bytes, so it is UTF-16 or not text; save it as UTF-8"};
    }
    steps::remove_byte_order_mark(text);
    return text;
}

}  // namespace

void answer(demo::Run& run, const Variant& variant, const Request& request) {
    const ModelFolder folder = open_model(request.model);
    const std::size_t context = folder.config.context;
    const Tokenizer tokenizer{folder};
    const std::vector<Token> prompt = prompt_tokens(tokenizer, request);
    if (prompt.size() > context) {
        throw steps::InputError{
            fmt::format("the prompt has {} tokens, which is above the model's context of {}",
                        prompt.size(), context)};
    }
    const std::size_t limit = request.tokens.value_or(256);
    const auto transformer =
        load(run, variant, folder, std::min(context, prompt.size() + limit - 1));
    if (!transformer) {
        return;
    }

    const double prompt_ms = steps::wall_ms([&] {
        const steps::Progress progress{"Reading the prompt"};
        transformer->read(prompt);
        transformer->best_token();  // Waits for the device.
    });

    WholeCharacters characters;
    fmt::print("\n{}", characters.add(request.raw ? request.prompt : ""));
    Sampler sampler{request.temperature, run.seed};
    bool has_ended = false;
    std::size_t written = 0;
    const double answer_ms = steps::wall_ms([&] {
        has_ended = generate(*transformer, sampler, limit, tokenizer.end_token(), [&](Token token) {
            fmt::print("{}", characters.add(tokenizer.bytes(token)));
            steps::finish_output();
            ++written;
        });
    });
    fmt::print("{}\n\n", characters.finish());

    if (!has_ended && written == limit) {
        fmt::print("The answer was cut off after {} token{}. --tokens allows more.\n", written,
                   written == 1 ? "" : "s");
    } else if (!has_ended) {
        fmt::print("The answer was cut off, since the model's context of {} is full.\n", context);
    }
    print_speed("Prompt:", prompt.size(), prompt_ms);
    // The first token's logits came with the prompt, so count the forward passes after it.
    if (transformer->length() > prompt.size()) {
        print_speed("Answer:", transformer->length() - prompt.size(), answer_ms);
    }
}

void measure_perplexity(demo::Run& run, const Variant& variant, const Request& request) {
    const ModelFolder folder = open_model(request.model);
    const std::size_t context = folder.config.context;
    const std::size_t limit = request.tokens.value_or(std::min<std::size_t>(1024, context));
    if (limit > context) {
        throw steps::InputError{
            fmt::format("--tokens {} is above the model's context of {}", limit, context)};
    }
    const Tokenizer tokenizer{folder};
    // Few tokens are as long as 64 bytes, so a large file need not be read to its end.
    std::vector<Token> text = tokenizer.encode(read_text(request.perplexity, 64 * limit));
    text.resize(std::min(text.size(), limit));
    if (text.size() < 2) {
        throw steps::InputError{fmt::format("perplexity needs at least two tokens of {}",
                                            steps::to_text(request.perplexity))};
    }
    if (const auto transformer = load(run, variant, folder, text.size())) {
        const double value = steps::with_progress("Reading the text",
                                                  [&] { return perplexity(*transformer, text); });
        fmt::print("Perplexity of the first {} tokens: {:.3f}\n", text.size(), value);
    }
}

}  // namespace language_model
