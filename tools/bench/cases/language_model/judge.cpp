#include "judge.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <steps/random.hpp>

#include "23_language_model/reference.hpp"

namespace bench::model {
namespace {

using namespace language_model;

/// The logits of a seeded model spread by about 1 around 0, so a wrong one is off by about 1. The
/// peers round the values between the layers to 8 or 16 bits, which moves some logits by 0.1.
constexpr double peer_tolerance = 0.25;

}  // namespace

ShortText::ShortText(const Model& model, Bits bits, std::uint32_t seed)
    : tokens_{steps::Random{seed + 1}.integers<Token>(
          length, 0, static_cast<std::int64_t>(model.config.vocabulary) - 1)} {
    Reference reference{model, bits, length};
    reference.read(tokens_);
    logits_ = reference.exact_logits();
}

steps::Check ShortText::check(Transformer& transformer, double tolerance) const {
    transformer.restart();
    transformer.read(tokens_);
    return steps::compare(transformer.logits(), logits_, {.absolute = tolerance});
}

Judge::Judge(Transformer& transformer, Task task)
    : transformer_{transformer}, task_{std::move(task)} {}

steps::Check Judge::check(const Tokens& written, const std::vector<float>& logits) {
    if (written.size() != task_.count || std::ranges::max(written) >= logits.size()) {
        return {false, fmt::format("it did not write {} tokens of the vocabulary", task_.count)};
    }
    if (logits[written.back()] != std::ranges::max(logits)) {
        return {false, "the last token that it wrote does not have the largest logit"};
    }
    Tokens text = task_.prompt;
    text.insert(text.end(), written.begin(), written.end() - 1);
    if (text != last_text_) {
        transformer_.restart();
        if (task_.count > 1) {
            transformer_.read(text);
        } else {
            std::ranges::for_each(text, [&](Token token) { transformer_.read(token); });
        }
        const std::vector<float> ours = transformer_.logits();
        expected_.assign(ours.begin(), ours.end());
        last_text_ = text;
    }
    return steps::compare(logits, expected_, {.absolute = peer_tolerance});
}

}  // namespace bench::model
