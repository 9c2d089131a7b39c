// Chapter 23's tuned transformer. PoCL compiles the kernels again for each shape of model, each
// kind of hardware and each number of bits, so the cases share as few of those as they can.
#include <algorithm>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/random.hpp>

#include "23_language_model/reference.hpp"
#include "23_language_model/tuned/cpu_shapes.hpp"
#include "23_language_model/tuned/on_gpu.hpp"
#include "23_language_model/tuned/transformer.hpp"
#include "inspect/inspector.hpp"

using namespace steps::test;
using namespace language_model;
using tuned::Hardware;

namespace {

using Counts = std::vector<std::size_t>;

/// The cache rounds keys and values to 11 bits. The logits are about 1 in size.
constexpr steps::Tolerance tolerance{.absolute = 5e-3};

/// Its heads are wider than the model, and seven of them share their keys.
constexpr Config wide_heads{2, 64, 224, 7, 1, 64, 67, 200, 1e-5F, 1000.0F};

/// Its head size is not a power of two, and no heads share their keys.
constexpr Config odd_heads{2, 160, 96, 2, 2, 48, 33, 200, 1e-6F, 10000.0F};

/// A seeded text, with the reference's logits after each of its tokens.
struct Text {
    Text(const Model& model, Bits bits, std::size_t length, std::uint32_t seed = 23)
        : tokens{steps::Random{seed}.integers<Token>(
              length, 0, static_cast<std::int64_t>(model.config.vocabulary) - 1)} {
        Reference reference{model, bits, length};
        for (const Token token : tokens) {
            reference.read(token);
            logits.push_back(reference.exact_logits());
        }
    }

    /// Restarts, reads so many tokens at a time, and checks the logits and the best token.
    void check(Transformer& transformer, const Counts& counts) const {
        transformer.restart();
        for (const std::size_t count : counts) {
            INFO(count, " tokens after ", transformer.length());
            transformer.read(std::span{tokens}.subspan(transformer.length(), count));
            const std::vector<float> got = transformer.logits();
            check_matches(steps::compare(got, logits[transformer.length() - 1], tolerance));
            CHECK(transformer.best_token() == std::ranges::max_element(got) - got.begin());
        }
    }

    std::vector<Token> tokens;
    std::vector<std::vector<double>> logits;
};

/// The cache is exactly as long as the text.
void check_model(const Config& config, Bits bits, const Counts& counts, const Hardware& hardware) {
    const steps::Lab lab{steps::choose_device()};
    const Model model = seeded_model(config, 23);
    const std::size_t length = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
    Text{model, bits, length}.check(*tuned::make_transformer(lab, model, bits, length, hardware),
                                    counts);
}

/// Checks a model whose logits are all below 0, and in which `winners` share the largest one.
void check_tie(const Config& config, Bits bits, const std::vector<Token>& winners) {
    Model model = seeded_model(config, 23);
    // With these zeros, the last vector is the token's row of the embeddings, normalised.
    for (Layer& layer : model.layers) {
        std::ranges::fill(layer.output.weights, 0);
        std::ranges::fill(layer.down.weights, 0);
    }
    std::ranges::fill(model.final_norm, to_bfloat16(-1));
    std::ranges::fill(model.embeddings.weights, to_bfloat16(2));
    for (const Token winner : winners) {
        model.embeddings.weights[winner * config.width] = to_bfloat16(1);
    }
    const steps::Lab lab{steps::choose_device()};
    const auto transformer = tuned::make_transformer(lab, model, bits, 1);
    transformer->read(1);
    CHECK(std::ranges::max(transformer->logits()) < 0);
    CHECK(transformer->best_token() == winners.front());
}

Hardware this_device() {
    return tuned::hardware_of(steps::choose_device());
}

Hardware cpu_with(std::size_t cores, std::size_t vector_width) {
    return {.units = cores, .vector_width = vector_width, .local_bytes = this_device().local_bytes};
}

Hardware gpu_with(std::size_t units) {
    return {.is_gpu = true, .units = units, .largest_group = 256, .local_bytes = 32'768};
}

/// Runs one of this file's cases on the simulated GPU.
Run inspect_case(const std::string& name) {
    return run_program("inspect", {"--", (build_dir() / "tests/tuned_model_test").string(),
                                   "--no-skip", "--test-case=" + name});
}

Words edited_run(const KernelCopy& kernels, const char* file, const char* from, const char* to,
                 const char* tokens) {
    kernels.replace(std::string{"23_language_model/tuned/"} + file, from, to);
    return {"--variant", "tuned", "--width",      "32",
            "--tokens",  tokens,  "--kernel-dir", kernels.text()};
}

}  // namespace

TEST_CASE("prompts that end around a tile or a batch match the reference after any earlier text") {
    const steps::Lab lab{steps::choose_device()};
    Config config = tiny_config;
    config.context = 388;
    const Model model = seeded_model(config, 23);
    for (const Bits bits : {Bits::sixteen, Bits::eight}) {
        const auto transformer = tuned::make_transformer(lab, model, bits, config.context);
        const Text text{model, bits, config.context};
        const Text other{model, bits, 40, 24};
        for (const std::size_t length :
             {386, 385, 384, 383, 65, 33, 32, 31, 13, 12, 7, 6, 5, 2, 1}) {
            text.check(*transformer, {length, 1, 1});
            other.check(*transformer, {1, 16, 2, 1, 20});
        }
        text.check(*transformer, {3, 385});
        text.check(*transformer, Counts(70, 1));
    }
}

TEST_CASE("the token that the device chose is used only if it is the one that is read next") {
    const steps::Lab lab{steps::choose_device()};
    const Model model = seeded_model(tiny_config, 23);
    const auto transformer = tuned::make_transformer(lab, model, Bits::sixteen, 20);
    Reference reference{model, Bits::sixteen, 20};
    const auto read = [&](const std::vector<Token>& tokens) {
        transformer->read(tokens);
        reference.read(tokens);
        check_matches(steps::compare(transformer->logits(), reference.exact_logits(), tolerance));
    };
    read({3});
    for (const std::size_t others : {0, 1, 2}) {
        const Token best = transformer->best_token();
        if (others > 0) {
            read(std::vector<Token>(others, best == 0 ? 1 : 0));
        }
        read({best});
        read({best});
    }
}

TEST_CASE("the first of equal logits wins and a row that fills the last panel never does") {
    check_tie(tiny_config, Bits::sixteen, {100});
    check_tie(tiny_config, Bits::sixteen, {45, 46, 61, 64});
    check_tie(tiny_config, Bits::sixteen, {0, 100});
}

TEST_CASE("the kernels for AVX-512 on many cores match the reference") {
    check_model(wide_heads, Bits::eight, {1, 11, 1, 13, 37, 1, 1, 1, 64, 1}, cpu_with(24, 16));
}

TEST_CASE("the kernels for NEON on three cores match the reference") {
    check_model(odd_heads, Bits::sixteen, {1, 7, 1, 1, 15, 1, 24, 1}, cpu_with(3, 4));
}

TEST_CASE("the kernels for GPUs match the reference around a tile, a piece and a batch") {
    const steps::Lab lab{steps::choose_device()};
    constexpr Config config{2, 32, 32, 2, 1, 16, 9, 2100, 1e-5F, 1000.0F};
    SKIP_UNLESS(tuned::build_for_gpu(lab, config, Bits::sixteen, gpu_with(1)),
                "this device cannot run the kernels for GPUs");
    Model model = seeded_model(config, 23);
    for (Layer& layer : model.layers) {  // A few positions now dominate each softmax.
        std::ranges::fill(layer.attention_norm, to_bfloat16(1.5F));
    }
    const Text text{model, Bits::sixteen, config.context};
    for (const std::size_t units : {1, 132}) {
        const auto transformer =
            tuned::make_transformer(lab, model, Bits::sixteen, config.context, gpu_with(units));
        text.check(*transformer, {1, 1, 31, 32, 33, 157, 1, 1, 1, 300, 1});
        // After a whole batch, one token is left in one case, and a prompt of two in the other.
        const std::size_t prompt = units == 1 ? 2049 : 2050;
        text.check(*transformer, {prompt, 1, config.context - prompt - 2, 1});
    }
}

TEST_CASE("the kernels for GPUs match the reference on rows too long for the registers") {
    constexpr Config config{2, 1056, 96, 4, 2, 80, 67, 200, 1e-5F, 1000.0F};
    SKIP_UNLESS(
        tuned::build_for_gpu(steps::Lab{steps::choose_device()}, config, Bits::eight, gpu_with(40)),
        "this device cannot run the kernels for GPUs");
    check_model(config, Bits::eight, {1, 1, 5, 1}, gpu_with(40));
}

TEST_CASE("a layer is finished even if every group leaves at its first wait") {
    const KernelCopy kernels;
    kernels.replace("23_language_model/tuned/cpu_layer.cl", "PATIENCE 1000000", "PATIENCE 1");
    const steps::Lab lab{steps::choose_device(), kernels.path()};
    const Model model = seeded_model(wide_heads, 23);
    Text{model, Bits::sixteen, 150}.check(*tuned::make_transformer(lab, model, Bits::sixteen, 150),
                                          Counts(150, 1));
}

TEST_CASE("a device whose local memory cannot hold one token is refused with both sizes") {
    const Hardware small{.is_gpu = true, .largest_group = 256, .local_bytes = 1024};
    CHECK_THROWS_WITH_AS(tuned::shape_for_one_token(small, smollm2_config),
                         doctest::Contains("bytes of local memory for this model, and the device "
                                           "has 1024"),
                         steps::Unsupported);
}

TEST_CASE("Oclgrind finds no fault in the kernels for CPUs even with 1 KiB of local memory") {
    NEEDS_OCLGRIND();
    check_clean(run_under_oclgrind("23_language_model",
                                   {"--variant", "tuned", "--width", "32", "--tokens", "8"}));
    check_clean(run_under_oclgrind("23_language_model",
                                   {"--variant", "tuned-8-bit", "--width", "64", "--tokens", "3"},
                                   {"--max-wgsize", "1", "--local-mem-size", "1024"}));
}

TEST_CASE("on Oclgrind a mask that is wrong by one token and a softmax with old sums both fail") {
    NEEDS_OCLGRIND();  // It compiles much sooner than PoCL.
    for (const auto& [from, to] : {std::pair{"> positions[row]", "> positions[row] + 1"},
                                   std::pair{"totals[row] *= shrink[row];", ""}}) {
        const KernelCopy kernels;
        check_fails(run_under_oclgrind("23_language_model",
                                       edited_run(kernels, "cpu_attention.cl", from, to, "17")),
                    "WRONG tuned");
    }
}

// The next case runs these two. The simulator is slow, so their models are as small as can be.
TEST_CASE("inspected with 16 bits" * doctest::skip()) {
    check_model({2, 32, 64, 4, 2, 16, 9, 200, 1e-5F, 1000.0F}, Bits::sixteen, {2, 1},
                this_device());
}

TEST_CASE("inspected with 8 bits" * doctest::skip()) {
    constexpr Config config{1, 32, 160, 1, 1, 96, 101, 200, 1e-5F, 1000.0F};
    check_model(config, Bits::eight, {2, 1}, this_device());
    check_tie(config, Bits::eight, {45, 46, 61, 64});
}

TEST_CASE("the kernels for GPUs match the reference and the inspector finds no fault") {
    NEEDS_INSPECTOR();
    for (const char* name : {"inspected with 16 bits", "inspected with 8 bits"}) {
        const Run run = inspect_case(name);
        check_passes(run, "| 1 passed | 0 failed |");
        CHECK(contains(run.out, "gpu_attend.cl"));
    }
}

TEST_CASE("the inspector fails a kernel for GPUs that lacks a barrier") {
    NEEDS_INSPECTOR();
    const KernelCopy kernels;
    const Words arguments =
        edited_run(kernels, "gpu_attend.cl", "barrier(CLK_LOCAL_MEM_FENCE);", "", "1");
    check_fails(run_program("inspect", join({"--", program_path("23_language_model")}, arguments)),
                "gpu_attend.cl");
}
