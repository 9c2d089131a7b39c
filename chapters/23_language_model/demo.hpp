#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "demo/run.hpp"
#include "variants.hpp"

namespace language_model {

// demo.cpp: seeded models.

/// A model like tiny_config, with another width.
Config seeded_config(std::size_t width);

/// Lets the tiny model read a few tokens, and prints the best logits beside those of plain C++.
void show_example(const demo::Run& run);

/// Checks the logits and the best tokens of a seeded model, over a text of so many tokens.
bool check_variant(demo::Run& run, const Variant& variant, const Config& config = tiny_config,
                   std::size_t tokens = 77);

/// The run's lab without guard zones and event times, which would slow short kernels down.
steps::Lab lab_for_speed(const demo::Run& run);

// speed.cpp: what limits the speed.

/// Times each variant on a seeded model of SmolLM2's shape, with a prompt of so many tokens.
void compare_speeds(demo::Run& run, const std::vector<Variant>& chosen, std::size_t tokens);

// answer.cpp: a real model.

struct Request {
    std::filesystem::path model;
    std::string prompt;
    bool raw = false;  ///< Continue the prompt, without the chat template.
    double temperature = 0;
    std::filesystem::path perplexity;  ///< If not empty, a text to measure.
    demo::SizeOption tokens;           ///< The most tokens to write, or to measure.
};

/// Streams the model's answer, and prints the speeds.
void answer(demo::Run& run, const Variant& variant, const Request& request);

void measure_perplexity(demo::Run& run, const Variant& variant, const Request& request);

}  // namespace language_model
