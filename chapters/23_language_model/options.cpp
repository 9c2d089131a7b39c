#include "options.hpp"

#include <cmath>
#include <cstdlib>

namespace language_model {
namespace {

double parse_temperature(const std::string& text) {
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || !std::isfinite(value) || value < 0) {
        throw steps::InputError{
            fmt::format("--temperature takes a number from 0 up, such as 0.7, not \"{}\"", text)};
    }
    return value;
}

void refuse_if(bool is_wrong, const char* why) {
    if (is_wrong) {
        throw steps::InputError{why};
    }
}

}  // namespace

Choices parse_options(int argc, char** argv) {
    Choices choices;
    Request& request = choices.request;
    std::string temperature = "0";
    std::string variant;
    bool stages = false;
    std::vector<std::string> names;
    for (const Variant& each : variants()) {
        names.push_back(each.name);
    }

    steps::CommandLine line{"Chapter 23: runs a language model."};
    line.path("--model", request.model, "A model's folder (default: check a tiny seeded model)");
    line.text("--prompt", request.prompt, "What to say to the model (default: nothing)");
    line.flag("--raw", request.raw, "Continue the prompt's text, without the chat template");
    line.text("--temperature", temperature, "Above 0, choose tokens at random (default 0)");
    line.path("--perplexity", request.perplexity, "Measure how well the model predicts this text");
    line.size("--tokens", request.tokens,
              "The most tokens to write (default 256), or the tokens to check, time or measure");
    line.choice("--variant", variant, names, "The kernels (default: all; with --model, tuned)");
    line.flag("--stages", stages, "Leave out the tuned kernels; with --model, default to plain");
    line.choice("--step", choices.step, {"check", "speed"},
                "What to do without --model (default check)");
    line.size("--width", choices.width, "Of the seeded model: a multiple of 32 (default 96)");
    choices.shared = line.parse(argc, argv);
    request.temperature = parse_temperature(temperature);

    const bool has_model = !request.model.empty();
    const bool answers = !request.prompt.empty() || request.raw || request.temperature > 0;
    const bool measures = !request.perplexity.empty();
    refuse_if(!has_model && (answers || measures),
              "--prompt, --raw, --temperature and --perplexity need --model DIR. "
              "scripts/get-model downloads a model");
    refuse_if(answers && measures, "--perplexity takes no --prompt, --raw or --temperature");
    refuse_if(measures && request.tokens == 1U, "--perplexity needs --tokens 2 or more");
    refuse_if(has_model && choices.step != "check", "--step is for seeded models, not for --model");
    refuse_if(choices.width && (has_model || choices.step != "check"),
              "--width takes no --model or --step");

    if (variant.empty() && has_model) {
        variant = stages ? "plain" : "tuned";
        choices.advice = stages ? "To use the stage linear_8 too, add --variant 8-bit.\n\n" : "";
    }
    for (const Variant& each : variants()) {
        if ((variant.empty() || each.name == variant) && !(stages && each.is_tuned)) {
            choices.variants.push_back(each);
        }
    }
    refuse_if(choices.variants.empty(), "a tuned --variant does not use the lesson's stages");
    return choices;
}

}  // namespace language_model
