// An experiment that shows what limits the writing of a token, and the reading of a prompt.
#include <cstdio>

#include "demo.hpp"

namespace language_model {
namespace {

/// The milliseconds from a new text of `tokens` to its best token, divided by their number.
double ms_for_a_token(const demo::Run& run, Transformer& transformer, std::size_t tokens) {
    const std::vector<Token> text(tokens, 1);
    const double ms = run.time("the model", [&] {
        transformer.restart();
        return steps::wall_ms([&] {
            transformer.read(text);
            transformer.best_token();
        });
    });
    return ms / static_cast<double>(tokens);
}

}  // namespace

void compare_speeds(demo::Run& run, const std::vector<Variant>& chosen, std::size_t tokens) {
    const Config& full = smollm2_config;
    require_room(run.lab.device, full, tokens);
    for (const Variant& variant : chosen) {
        if (!check_variant(run, variant)) {
            return;
        }
    }

    // The same launches with almost no work in them show what the launches themselves cost.
    Config narrow = seeded_config(32);
    narrow.layers = full.layers;
    const Model narrow_model = seeded_model(narrow, run.seed);
    const Model model =
        steps::with_progress("Making the weights", [&] { return seeded_model(full, run.seed); });
    const steps::Lab lab = lab_for_speed(run);
    const std::size_t layer_weights = full.matrix_weights() - full.vocabulary * full.width;

    fmt::print("\nRandom weights in the shape of SmolLM2-135M. Times are for one token.\n\n");
    fmt::print("{:<20}{:<40}reading {} tokens\n", "", "writing", tokens);
    fmt::print("{:<12}{:>4}{:>8}{:>8}{:>10}{:>14}{:>8}{:>10}\n", "variant", "MB", "ms", "GB/s",
               "GFLOP/s", "launches, ms", "ms", "GFLOP/s");
    for (const Variant& variant : chosen) {
        std::fflush(stdout);
        const double launches =
            ms_for_a_token(run, *make_transformer(variant.name, lab, narrow_model, 1), 1);
        const auto transformer = make_transformer(variant.name, lab, model, tokens);
        const double writing = ms_for_a_token(run, *transformer, 1);
        const double reading = ms_for_a_token(run, *transformer, tokens);

        // A weight takes one multiplication and one addition. A prompt needs logits only once.
        const double megabytes = static_cast<double>(weight_bytes(full, variant.bits)) / 1e6;
        fmt::print("{:<12}{:>4.0f}{:>8.2f}{:>8.1f}{:>10.1f}{:>14.2f}{:>8.2f}{:>10.1f}\n",
                   variant.name, megabytes, writing, megabytes / writing,
                   2e-6 * static_cast<double>(full.matrix_weights()) / writing, launches, reading,
                   2e-6 * static_cast<double>(layer_weights) / reading);
    }
    fmt::print("\n");
}

}  // namespace language_model
