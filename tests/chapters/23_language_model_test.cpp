// The lesson's kernels, on seeded models. The cases with --model are in tests/model_files/.
#include <algorithm>
#include <cmath>

#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/random.hpp>

#include "23_language_model/reference.hpp"
#include "23_language_model/sampling.hpp"
#include "23_language_model/stages.hpp"
#include "support/contract.hpp"

using namespace steps::test;
using namespace language_model;

Chapter steps::test::chapter_under_test() {
    return {.name = "23_language_model",
            .small_run = {"--variant", "plain", "--width", "32", "--tokens", "4"},
            .size_options = {"--tokens", "--width"},
            .huge_run = {"--width", "2048"}};
}

namespace {

const std::string program = "23_language_model";

/// Runs `variant` with a mistake in one file. The folder holds no other file, so that the driver
/// has only one program to compile.
Run run_broken(const std::string& variant, const std::string& file, std::string_view from,
               std::string_view to) {
    const KernelCopy all;
    all.replace(program + "/" + file, from, to);
    const ScratchDir one;
    std::filesystem::create_directory(one.path() / program);
    std::filesystem::copy_file(all.path() / program / file, one.path() / program / file);
    return run_program(program,
                       {"--variant", variant, "--tokens", "7", "--kernel-dir", one.text()});
}

/// A model with four tokens, whose logits never change.
class FixedLogits final : public Transformer {
public:
    FixedLogits(std::vector<float> logits, std::size_t capacity)
        : Transformer{{1, 32, 32, 2, 1, 16, 4, 100, 0, 0}, capacity}, logits_{std::move(logits)} {}

    std::vector<float> logits() override { return logits_; }
    Token best_token() override {
        return static_cast<Token>(std::ranges::max_element(logits_) - logits_.begin());
    }

private:
    void forward(std::span<const Token> /*tokens*/, std::size_t /*position*/) override {}

    std::vector<float> logits_;
};

}  // namespace

TEST_CASE("the logits do not depend on how a text is cut into parts") {
    const steps::Lab lab{steps::choose_device()};
    const Model model = seeded_model(tiny_config, 23);
    const std::vector<Token> text = steps::Random{23}.integers<Token>(batch_size + 5, 0, 100);
    for (const Version version : {Version::plain, Version::eight_bit, Version::fused}) {
        Reference reference{model, version == Version::plain ? Bits::sixteen : Bits::eight, 80};
        reference.read(text);
        Stages stages{lab, model, version, text.size()};
        for (const std::size_t first : {1, 2, 3, 5, 65, 66, 68}) {
            INFO("version ", static_cast<int>(version), ", with ", first, " tokens first");
            stages.restart();
            stages.read(std::vector<Token>(text.size(), 7));  // Fills the cache with another text.
            stages.restart();
            stages.read(std::span{text}.first(first));
            stages.read(std::span{text}.subspan(first));
            check_matches(
                steps::compare(stages.logits(), reference.exact_logits(), {.absolute = 1e-4}));
            CHECK(stages.best_token() == reference.best_token());
        }
    }
}

TEST_CASE("a mistake in any kernel fails the check") {
    struct Mistake {
        const char *variant, *file, *from, *to;
    };
    for (const auto& [variant, file, from, to] : {
             Mistake{"plain", "01_linear.cl", "add ? out[row]", "false ? out[row]"},
             Mistake{"plain", "02_rms_norm.cl", "(4 * width4)", "(4 * width4 - 1)"},
             Mistake{"plain", "03_rope.cl", "first_position + token;", "token;"},
             Mistake{"plain", "04_attend.cl", "total *= rescale;", ""},
             Mistake{"plain", "05_swiglu.cl", "exp(-gate)", "exp(gate)"},
             Mistake{"plain", "06_best_token.cl", "tokens[id] = tokens[other];", ""},
             Mistake{"plain", "linear_batch.cl", "tokens - 1)", "tokens - 2)"},
             Mistake{"8-bit", "07_linear_8.cl", "scales[block]", "scales[i]"},
             Mistake{"fused", "fused.cl", "shared[0].z * scale", "shared[0].z"},
         }) {
        check_fails(run_broken(variant, file, from, to), std::string{"WRONG "} + variant);
    }
}

TEST_CASE("Oclgrind finds no fault in the 8-bit and fused kernels") {
    NEEDS_OCLGRIND();
    check_clean(run_under_oclgrind(program,
                                   {"--variant", "fused", "--width", "32", "--tokens", "4"},
                                   {"--local-mem-size", "1024"}));
}

TEST_CASE("an 8-bit weight is within half a scale of the 16-bit one") {
    Matrix matrix = seeded_model(tiny_config, 23).embeddings;
    std::fill_n(matrix.weights.begin(), block_size, Bfloat16{0});
    matrix.weights[block_size] = to_bfloat16(-900);
    const QuantisedMatrix small = quantise(matrix);
    const std::vector<float> rounded = to_floats(matrix, Bits::eight);
    for (std::size_t i = 0; i < rounded.size(); ++i) {
        const float scale = to_float(small.scales[i / block_size]);
        REQUIRE(std::abs(rounded[i] - to_float(matrix.weights[i])) <= 0.501F * scale);
    }
    CHECK(small.weights[block_size] == -127);
    CHECK(to_float(small.scales[2]) < 0.002F);  // The large weight affects only its own block.
}

TEST_CASE("sampling follows the softmax and repeats with its seed") {
    // At a temperature of 0.5, the probabilities are 1/14, 9/14, 0 and 4/14.
    FixedLogits model{{500, 500 + std::log(3.0F), -500, 500 + std::log(2.0F)}, 1};
    const auto sample = [&](double temperature, std::uint32_t seed) {
        Sampler sampler{temperature, seed};
        std::vector<Token> tokens(14000);
        std::ranges::generate(tokens, [&] { return sampler.choose(model); });
        return tokens;
    };
    const std::vector<Token> tokens = sample(0.5, 1);
    CHECK(std::abs(std::ranges::count(tokens, 0U) - 1000) < 200);
    CHECK(std::abs(std::ranges::count(tokens, 1U) - 9000) < 200);
    CHECK(std::ranges::count(tokens, 2U) == 0);
    CHECK(tokens == sample(0.5, 1));
    CHECK(tokens != sample(0.5, 2));
    CHECK(std::ranges::count(sample(0, 2), 1U) == 14000);
}

TEST_CASE("an answer stops at the end token or the limit or a full cache") {
    const auto tokens_shown = [](std::size_t capacity, std::size_t limit, Token end) {
        FixedLogits model{{0, 1, 0, 0}, capacity};
        model.read(Token{0});
        Sampler sampler{0, 1};
        std::size_t shown = 0;
        CHECK(generate(model, sampler, limit, end, [&](Token) { ++shown; }) == (end == 1));
        return shown;
    };
    CHECK(tokens_shown(9, 5, 1) == 0);
    CHECK(tokens_shown(9, 5, 3) == 5);
    CHECK(tokens_shown(3, 5, 3) == 3);
}

TEST_CASE("perplexity is one divided by the geometric mean of the probabilities") {
    FixedLogits model{{std::log(4.0F), std::log(2.0F), 0, 0}, 3};
    CHECK(perplexity(model, std::vector<Token>{1, 0, 2}) == doctest::Approx(4));  // 1/2 and 1/8
    CHECK_THROWS_AS(perplexity(model, std::vector<Token>{1}), steps::InputError);
}

TEST_CASE("a text that the model cannot hold is refused and changes nothing") {
    FixedLogits model{{0, 1, 0, 0}, 2};
    CHECK_THROWS_AS(model.read(std::vector<Token>{}), steps::InputError);
    CHECK_THROWS_AS(model.read(std::vector<Token>{1, 4}), steps::InputError);
    CHECK_THROWS_AS(model.read(std::vector<Token>{1, 1, 1}), steps::InputError);
    CHECK(model.length() == 0);
}

TEST_CASE("sizes past a limit and options that do not go together are refused") {
    check_refuses(run_program(program, {"--tokens", "8193"}), 2, "limit of 8192");
    check_refuses(run_program(program, {"--width", "48"}), 2, "multiple of 32");
    check_refuses(run_program(program, {"--prompt", "Hello"}), 2, "scripts/get-model");
    check_refuses(run_program(program, {"--stages", "--variant", "tuned"}), 2, "stages");
    check_refuses(run_program(program, {"--model", "m", "--step", "speed"}), 2, "--step");
    check_refuses(run_program(program, {"--model", "m", "--perplexity", "f", "--tokens", "1"}), 2,
                  "--tokens 2");
    for (const char* temperature : {"-1", "nan", "0,7"}) {
        check_refuses(run_program(program, {"--model", "m", "--temperature", temperature}), 2,
                      "--temperature");
    }
}
