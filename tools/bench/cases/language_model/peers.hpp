// The peers of the language model's cases.
#pragma once

#include <functional>
#include <vector>

#include "23_language_model/quantise.hpp"
#include "task.hpp"
#include "trial.hpp"

namespace bench::model {

/// What every contender gets.
struct Problem {
    const language_model::Model& model;
    language_model::Bits bits;
    Task task;

    /// Judges the tokens that a contender wrote, and the logits from which it chose the last one.
    std::function<steps::Check(const Tokens&, const std::vector<float>&)> check;
};

/// Enters llama.cpp and PyTorch, or notes why they are absent.
void add_peers(Trial& trial, const Problem& problem);

}  // namespace bench::model
