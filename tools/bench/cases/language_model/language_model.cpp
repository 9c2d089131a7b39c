// Chapter 23's language model, on seeded weights of SmolLM2-135M's shape: writing tokens and
// reading a prompt, each with 16 and with 8 bits for a weight.
#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include <steps/random.hpp>

#include "23_language_model/variants.hpp"
#include "judge.hpp"
#include "peers.hpp"

namespace bench {
namespace {

using namespace language_model;
using namespace bench::model;

/// Each takes about a second to make, and neither the seed nor the shape changes during a run.
const Model& model_of(const Trial& trial) {
    static const Model model =
        seeded_model(trial.tiny_model ? tiny_config : smollm2_config, trial.seed);
    return model;
}

const ShortText& short_text_of(const Trial& trial, Bits bits) {
    static std::map<Bits, ShortText> texts;
    return texts.try_emplace(bits, model_of(trial), bits, trial.seed).first->second;
}

/// One of our variants, and what it wrote in its last run.
struct Ours {
    std::unique_ptr<Transformer> transformer;
    Tokens written;
};

void add_variant(Trial& trial, const Problem& problem, const Variant& variant, Ours& ours) {
    // The short text also replaces the logits and the cache, so it serves as the poison.
    const auto short_check = std::make_shared<steps::Check>();
    const ShortText& short_text = short_text_of(trial, problem.bits);
    trial.add_rung(variant.is_tuned && trial.tiny_model ? "tiny " + variant.name : variant.name,
                   variant.is_tuned,
                   {.poison =
                        [&, short_check] {
                            *short_check = short_text.check(*ours.transformer, variant.tolerance);
                        },
                    .run = [&] { ours.written = problem.task.run(*ours.transformer); },
                    .check =
                        [&, short_check] {
                            return short_check->passed
                                       ? problem.check(ours.written, ours.transformer->logits())
                                       : *short_check;
                        }});
}

void race(Trial& trial, bool is_writing, Bits bits) {
    const std::size_t tokens = trial.size.at(0);
    const std::size_t capacity = std::max(tokens, ShortText::length);
    require_room(trial.lab.device, trial.tiny_model ? tiny_config : smollm2_config, capacity);
    const Model& model = model_of(trial);
    const auto last_token = static_cast<std::int64_t>(model.config.vocabulary) - 1;
    const Task task{
        steps::Random{trial.seed}.integers<Token>(is_writing ? 1 : tokens, 0, last_token),
        is_writing ? tokens : 1};

    std::map<std::string, Ours> ours;
    std::unique_ptr<Judge> judge;
    const Problem problem{model, bits, task,
                          [&](const Tokens& written, const std::vector<float>& logits) {
                              return judge->check(written, logits);
                          }};
    for (const Variant& variant : variants()) {
        if (variant.bits == bits && (variant.is_tuned || trial.rungs == Rungs::all)) {
            Ours& one = ours[variant.name];
            one.transformer = make_transformer(variant.name, trial.lab, model, capacity);
            add_variant(trial, problem, variant, one);
            judge = std::make_unique<Judge>(*one.transformer, task);  // The last is the fastest.
        }
    }
    add_peers(trial, problem);
    trial.race(static_cast<double>(tokens));
}

Case make_case(const std::string& name, bool is_writing, Bits bits) {
    Case one{.name = name,
             .form = "N",
             .unit = "tokens/s",
             .largest = {smollm2_config.context},
             .run = [=](Trial& trial) { race(trial, is_writing, bits); }};
    if (is_writing) {
        one.gpu = {.ladder = {{128}}, .sweep = {{32}, {333}, {1024}}};
        one.cpu = {.ladder = {{16}}, .sweep = {{50}, {128}, {200}}};
    } else {
        one.gpu = {.ladder = {{512}}, .sweep = {{37}, {128}, {1333}, {4096}}};
        one.cpu = {.ladder = {{37}}, .sweep = {{128}, {256}, {555}}};
    }
    return one;
}

}  // namespace

Case write16_case() {
    return make_case("write16", true, Bits::sixteen);
}

Case write8_case() {
    return make_case("write8", true, Bits::eight);
}

Case prompt16_case() {
    return make_case("prompt16", false, Bits::sixteen);
}

Case prompt8_case() {
    return make_case("prompt8", false, Bits::eight);
}

}  // namespace bench
