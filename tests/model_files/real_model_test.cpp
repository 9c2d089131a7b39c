// SmolLM2-135M-Instruct against references.json, which record.py took from transformers.
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <steps/device.hpp>
#include <steps/lab.hpp>

#include "23_language_model/files/load.hpp"
#include "23_language_model/sampling.hpp"
#include "23_language_model/variants.hpp"
#include "support/test.hpp"

using namespace language_model;
using namespace steps::test;
using nlohmann::json;

#define NEEDS_MODEL()                                                    \
    SKIP_UNLESS(std::filesystem::exists(folder() / "model.safetensors"), \
                "the language model is not downloaded; scripts/get-model does that")

namespace {

using Tokens = std::vector<Token>;

std::filesystem::path folder() {
    return source_dir() / "models/SmolLM2-135M-Instruct";
}

json references() {
    return json::parse(read_file(source_dir() / "tests/model_files/references.json"));
}

struct Allowed {
    double logit;       ///< The largest difference.
    double perplexity;  ///< The largest change, as a fraction.
};

/// The plain variant differs only in the order of its additions. The tuned one also keeps its
/// cache in 16 bits, and the others have rounded weights.
Allowed allowed_for(const Variant& variant) {
    if (variant.bits == Bits::eight) {
        return {1.0, 0.02};
    }
    return variant.is_tuned ? Allowed{0.02, 1e-3} : Allowed{0.002, 1e-4};
}

/// Reads the prompt, and compares the sample of its logits.
steps::Check compare_logits(Transformer& transformer, const json& prompt, double tolerance) {
    transformer.restart();
    transformer.read(prompt.at("tokens").get<Tokens>());
    const std::vector<float> logits = transformer.logits();
    std::vector<float> sample;
    for (const Token token : prompt.at("sampled_tokens").get<Tokens>()) {
        sample.push_back(logits.at(token));
    }
    const auto expected = prompt.at("sampled_logits").get<std::vector<double>>();
    double largest = 0;
    for (std::size_t i = 0; i < sample.size(); ++i) {
        largest = std::max(largest, std::abs(sample[i] - expected.at(i)));
    }
    fmt::print("  {:8} the logits differ by at most {:.5f}\n", prompt.at("name").get<std::string>(),
               largest);
    return steps::compare(sample, expected, {.absolute = tolerance});
}

/// Follows the recorded answer. Each token must be ours too, unless its lead over the second best
/// is within the tolerance. With 16 bits no lead is that small.
void check_answer(Transformer& transformer, const json& prompt, double tolerance) {
    const auto answer = prompt.at("answer").get<Tokens>();
    for (std::size_t i = 0; i < answer.size(); ++i) {
        if (i > 0) {
            transformer.read(answer[i - 1]);
        }
        if (prompt.at("leads").at(i).get<double>() > tolerance) {
            CHECK_MESSAGE(transformer.best_token() == answer[i], "token ", i, " of the answer");
        }
    }
}

void check_variants(bool tuned) {
    const steps::Lab lab{steps::choose_device()};
    const Model model = load_model(open_model(folder()));
    const json recorded = references();
    const json& story = recorded.at("story");
    for (const Variant& variant : variants()) {
        if (variant.is_tuned != tuned) {
            continue;
        }
        INFO(variant.name);
        fmt::print("{}\n", variant.name);
        const Allowed allowed = allowed_for(variant);
        const auto transformer = make_transformer(variant.name, lab, model, 256);
        for (const json& prompt : recorded.at("prompts")) {
            // The lesson's variants share their attention, so one of them reads the long prompt.
            if (prompt.at("name") == "long" && !tuned && variant.bits == Bits::eight) {
                continue;
            }
            INFO(prompt.at("name").get<std::string>());
            check_matches(compare_logits(*transformer, prompt, allowed.logit));
            check_answer(*transformer, prompt, allowed.logit);
        }
        const double ours = perplexity(*transformer, story.at("tokens").get<Tokens>());
        const double change = ours / story.at("perplexity").get<double>() - 1;
        fmt::print("  perplexity {:.4f}, which differs by {:+.3f}%\n", ours, 100 * change);
        CHECK(std::abs(change) < allowed.perplexity);
    }
}

}  // namespace

TEST_CASE("the real model's tokens are those of transformers") {
    NEEDS_MODEL();
    CHECK(open_model(folder()).config == smollm2_config);
    const Tokenizer tokenizer{open_model(folder())};
    const json recorded = references();
    for (const char* list : {"texts", "prompts"}) {
        for (const json& each : recorded.at(list)) {
            const auto text = each.at("text").get<std::string>();
            const Tokens ours =
                each.value("chat", false) ? tokenizer.chat(text) : tokenizer.encode(text);
            CHECK_MESSAGE(ours == each.at("tokens").get<Tokens>(), text);
        }
    }
}

TEST_CASE("the real model agrees with transformers on the lesson's kernels") {
    NEEDS_MODEL();
    check_variants(false);
}

TEST_CASE("the real model agrees with transformers on the tuned kernels") {
    NEEDS_MODEL();
    check_variants(true);
}

TEST_CASE("the real model with one matrix in the wrong place does not agree") {
    NEEDS_MODEL();
    Model model = load_model(open_model(folder()));
    std::swap(model.layers[20].gate, model.layers[20].up);
    const auto transformer =
        make_transformer("plain", steps::Lab{steps::choose_device()}, model, 32);
    const double widest = allowed_for(find_variant("8-bit")).logit;
    CHECK_FALSE(compare_logits(*transformer, references().at("prompts").at(1), widest).passed);
}
