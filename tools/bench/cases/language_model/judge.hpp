// Verifies a language model's result, on texts that are too long for the plain C++ reference.
#pragma once

#include <vector>

#include "23_language_model/model.hpp"
#include "23_language_model/quantise.hpp"
#include "task.hpp"
#include "trial.hpp"

namespace bench::model {

/// A few tokens, with the logits that the plain C++ reference gives after them.
class ShortText {
public:
    static constexpr std::size_t length = 4;

    ShortText(const language_model::Model& model, language_model::Bits bits, std::uint32_t seed);

    /// Lets `transformer` read the tokens, and compares its logits.
    steps::Check check(language_model::Transformer& transformer, double tolerance) const;

private:
    Tokens tokens_;
    std::vector<double> logits_;
};

/// Checks a contender's result against a transformer of ours that has passed on the short text.
/// That transformer reads the contender's text in the other way: all at once if the contender wrote
/// it, and token by token if it was a prompt. So even its own result comes from other kernels.
class Judge {
public:
    Judge(language_model::Transformer& transformer, Task task);

    /// `logits` are those from which the contender chose the last of `written`.
    steps::Check check(const Tokens& written, const std::vector<float>& logits);

private:
    language_model::Transformer& transformer_;
    Task task_;
    Tokens last_text_;
    std::vector<double> expected_;  ///< The logits after last_text_.
};

}  // namespace bench::model
