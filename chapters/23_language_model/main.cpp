#include "demo.hpp"
#include "options.hpp"

int main(int argc, char** argv) try {
    using namespace language_model;
    const auto [options, request, chosen, step, width, advice] = parse_options(argc, argv);
    const Config config = seeded_config(width.value_or(tiny_config.width));
    if (request.model.empty() && request.tokens > config.context) {
        throw steps::InputError{fmt::format("--tokens is above the limit of {}", config.context)};
    }

    fmt::print("{}", advice);
    demo::Run run{options};
    if (!request.perplexity.empty()) {
        measure_perplexity(run, chosen.front(), request);
    } else if (!request.model.empty()) {
        answer(run, chosen.front(), request);
    } else if (step == "speed") {
        compare_speeds(run, chosen, request.tokens.value_or(65));
    } else {
        // A simulator is slow, and so is a wide model in plain C++, so they get a shorter text.
        const bool is_slow = steps::is_simulator(run.lab.device) || config.width > 512;
        const std::size_t tokens = request.tokens.value_or(is_slow ? 4 : 77);
        require_room(run.lab.device, config, tokens);
        if (!width && !request.tokens) {
            show_example(run);
        }
        for (const Variant& variant : chosen) {
            check_variant(run, variant, config, tokens);
        }
    }
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
