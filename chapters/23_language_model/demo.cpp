#include "demo.hpp"

#include <algorithm>
#include <span>

#include "reference.hpp"

namespace language_model {

Config seeded_config(std::size_t width) {
    if (width % 32 != 0 || width > 4096) {
        throw steps::InputError{"--width must be a multiple of 32, up to the limit of 4096"};
    }
    Config config = tiny_config;
    config.width = width;
    config.feed_forward_width = 2 * width - 32;
    config.heads = width / config.head_size;
    config.key_value_heads = config.heads / (config.heads % 3 == 0 ? 3 : 2);
    config.vocabulary = width + 5;
    config.context = smollm2_config.context;
    return config;
}

void show_example(const demo::Run& run) {
    const Model model = seeded_model(tiny_config, run.seed);
    const auto device = make_transformer("plain", run.lab, model, 5);
    Reference reference{model, Bits::sixteen, 5};

    fmt::print(
        "\nA model with random weights and a vocabulary of {} reads a text of five tokens.\n\n",
        tiny_config.vocabulary);
    fmt::print("position  token  best next token  its logit  in plain C++\n");
    for (const Token token : {3, 1, 4, 1, 5}) {
        device->read(token);
        reference.read(token);
        const Token next = device->best_token();
        if (next >= tiny_config.vocabulary) {
            break;  // A kernel is wrong, which the checks will report.
        }
        fmt::print("{:>8}{:>7}{:>17}{:>11.4f}{:>14.4f}\n", device->length() - 1, token, next,
                   device->logits()[next], reference.logits()[next]);
    }
    fmt::print("\n");
}

bool check_variant(demo::Run& run, const Variant& variant, const Config& config,
                   std::size_t tokens) {
    const Model model = seeded_model(config, run.seed);
    const std::vector<Token> text = steps::Random{run.seed}.integers<Token>(
        tokens, 0, static_cast<std::int64_t>(config.vocabulary) - 1);

    return run.check(variant.name, [&] {
        const auto device = make_transformer(variant.name, run.lab, model, tokens);
        Reference reference{model, variant.bits, tokens};
        std::vector<float> got;
        std::vector<double> expected;
        std::vector<Token> got_best;
        std::vector<Token> expected_best;

        // Most of the text is the prompt. The rest is read as an answer is: one token at a time.
        std::size_t count = std::max<std::size_t>(tokens * 9 / 10, 1);
        for (; device->length() < tokens; count = 1) {
            const auto part = std::span{text}.subspan(device->length(), count);
            device->read(part);
            reference.read(part);
            const std::vector<float> logits = device->logits();
            const std::vector<double> exact = reference.exact_logits();
            got.insert(got.end(), logits.begin(), logits.end());
            expected.insert(expected.end(), exact.begin(), exact.end());
            got_best.push_back(device->best_token());
            expected_best.push_back(
                static_cast<Token>(std::ranges::max_element(logits) - logits.begin()));
        }

        const steps::Check logits =
            steps::compare(got, expected, {.absolute = variant.tolerance}, config.vocabulary);
        const steps::Check best = steps::compare(got_best, expected_best);
        return logits.passed && !best.passed
                   ? steps::Check{false,
                                  "the logits are right, but of the best tokens, " + best.detail}
                   : logits;
    });
}

steps::Lab lab_for_speed(const demo::Run& run) {
    steps::Lab lab = run.lab;
    lab.set_allocator({});
    lab.queue = cl::CommandQueue{lab.context, lab.device};
    return lab;
}

}  // namespace language_model
