// Reading a model's folder, and refusing a bad one.
#include "23_language_model/files/load.hpp"

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <steps/error.hpp>

#include "small_model.hpp"
#include "support/test.hpp"

using namespace language_model;
using namespace steps::test;
namespace fs = std::filesystem;

namespace {

const std::string config = "config.json";
const std::string tokenizer_file = "tokenizer.json";
const std::string weights = "model.safetensors";
const std::array all_files{config, tokenizer_file, weights};

/// Checks that reading `folder` throws an InputError which names `file` and holds `cause`.
void check_refused(const fs::path& folder, const std::string& file, const std::string& cause) {
    std::string message = "nothing was refused";
    try {
        load_vocabulary(open_model(folder));
        load_model(open_model(folder));
    } catch (const steps::InputError& error) {
        message = error.what();
    }
    CHECK_MESSAGE(contains(message, file + "': "), message);
    CHECK_MESSAGE(contains(message, cause), message, "; expected: ", cause);
}

struct Damage {
    std::string from;
    std::string to;
    std::string cause;
};

/// Makes each change to `changed` in turn. The refusal must name `blamed`.
void check_each(const std::string& changed, const std::string& blamed,
                const std::vector<Damage>& damages) {
    const SmallModel folder;
    const std::string whole = read_file(folder.path() / changed);
    for (const auto& [from, to, cause] : damages) {
        folder.replace(changed, from, to);
        check_refused(folder.path(), blamed, cause);
        write_file(folder.path() / changed, whole);
    }
}

bool same(const Matrix& a, const Matrix& b) {
    return a.rows == b.rows && a.cols == b.cols && a.weights == b.weights;
}

void check_loads(const fs::path& folder, const Model& expected) {
    const Model model = load_model(open_model(folder));
    CHECK(model.config == expected.config);
    CHECK(same(model.embeddings, expected.embeddings));
    CHECK(model.final_norm == expected.final_norm);
    REQUIRE(model.layers.size() == expected.layers.size());
    for (std::size_t i = 0; i < model.layers.size(); ++i) {
        CHECK(model.layers[i].attention_norm == expected.layers[i].attention_norm);
        CHECK(model.layers[i].feed_forward_norm == expected.layers[i].feed_forward_norm);
        for (const auto matrix : {&Layer::query, &Layer::key, &Layer::value, &Layer::output,
                                  &Layer::gate, &Layer::up, &Layer::down}) {
            CHECK(same(model.layers[i].*matrix, expected.layers[i].*matrix));
        }
    }
    CHECK(Tokenizer{open_model(folder)}.encode(" the") == std::vector<Token>{256});
}

}  // namespace

TEST_CASE("every size and weight arrives in its place") {
    const SmallModel folder;
    check_loads(folder.path(), folder.model);
}

TEST_CASE("files that a newer transformers or a Windows editor saved give the same model") {
    SmallModel folder;
    folder.replace(
        config, R"("rope_theta": 500)",
        R"("head_dim": 16, "rope_parameters": {"rope_theta": 5e2, "rope_type": "default"})");
    folder.replace(config, R"("eos_token_id": 1)", R"("eos_token_id": [0, 1])");
    folder.replace(config, "{\n", "\xEF\xBB\xBF{\r\n");
    folder.replace(tokenizer_file, R"("Ġt he")", R"(["Ġt", "he"])");
    folder.tensors.push_back({"lm_head.weight", {263, 64}, folder.model.embeddings.weights});
    folder.save_tensors();
    check_loads(folder.path(), folder.model);
}

TEST_CASE("a snapshot in the hub's cache is read through its links") {
    const SmallModel cache;
    const fs::path snapshot = cache.path() / "snapshots" / "żółw";
    fs::create_directories(snapshot);
    for (const std::string& file : all_files) {
        const std::string blob = "blob" + std::to_string(fs::file_size(cache.path() / file));
        fs::rename(cache.path() / file, cache.path() / blob);
        fs::create_symlink("../../" + blob, snapshot / file);
    }
    check_loads(snapshot, cache.model);
    check_refused(cache.path(), config, "inside 'snapshots'");
    fs::remove(fs::canonical(snapshot / weights));
    check_refused(snapshot, weights, "a link to a file that does not exist");
}

TEST_CASE("a missing folder or file is named") {
    for (const std::string& file : all_files) {
        const SmallModel folder;
        check_refused(folder.path() / "nowhere", "nowhere", "no such folder; scripts/get-model");
        check_refused(folder.path() / file, file, "a model is a folder");
        fs::remove(folder.path() / file);
        check_refused(folder.path(), file, "no such file; scripts/get-model");
        fs::create_directory(folder.path() / file);
        check_refused(folder.path(), file, "not a file");
    }
    const SmallModel folder;
    fs::rename(folder.path() / weights, folder.path() / "model.safetensors.index.json");
    check_refused(folder.path(), weights, "in several files");
}

TEST_CASE("a file that is cut off anywhere is refused") {
    const SmallModel folder;
    for (const std::string& file : all_files) {
        const std::string whole = read_file(folder.path() / file);
        for (const std::size_t size : {1UL, 8UL, 9UL, 100UL, whole.size() / 2, whole.size() - 1}) {
            write_file(folder.path() / file, whole.substr(0, size));
            check_refused(folder.path(), file, "cut off after " + std::to_string(size));
        }
        write_file(folder.path() / file, whole);
    }
}

TEST_CASE("what a wrong download leaves is named for what it is") {
    const std::vector<std::array<std::string, 2>> contents{
        {"", "empty"},
        {"version https://git-lfs.github.com/spec/v1\noid sha256:5af5\nsize 269\n", "Git LFS"},
        {"\n<!DOCTYPE html>\n<html></html>", "web page"},
        {"<?xml version=\"1.0\"?>\n<Error>AccessDenied</Error>", "error message"},
        {"GGUF\3 and the rest", "GGUF"},
        {"PK\3\4 and the rest", "ZIP"},
        {"Entry not found", "JSON"}};
    for (const std::string& file : all_files) {
        const SmallModel folder;
        for (const auto& [bytes, cause] : contents) {
            write_file(folder.path() / file, bytes);
            check_refused(folder.path(), file, cause);
        }
    }
}

TEST_CASE("a config of another architecture is refused") {
    const std::string scaling = R"("rope_scaling": null)";
    check_each(config, config,
               {{"llama", "gpt2", R"('model_type' is "gpt2")"},
                {"silu", "gelu", "'hidden_act'"},
                {"true", "false", "'tie_word_embeddings' is false"},
                {"false", "true", "'attention_bias' is true"},
                {scaling, R"("mlp_bias": true)", "'mlp_bias'"},
                {scaling, R"("rope_interleaved": true)", "'rope_interleaved'"},
                {scaling, R"("rope_scaling": {"factor": 2})", "'rope_scaling' is an object"},
                {scaling, R"("rope_parameters": {"rope_type": "yarn"})", "yarn"},
                {scaling, R"("quantization_config": {})", "'quantization_config'"},
                {R"("eos_token_id": 1)", R"("eos_token_id": 0)", "trained for chat"}});
}

TEST_CASE("a config with impossible values is refused") {
    check_each(config, config,
               {{"64", "0", "'hidden_size' is 0"},
                {"64", "-64", "'hidden_size' is -64"},
                {"64", "64.5", "whole number"},
                {"64", R"("64")", "whole number"},
                {"64", "18446744073709551680", "whole number"},
                {"64", "1e999", "too large"},
                {"96", "97", "32"},
                {"hidden_size", "size", "'hidden_size' is missing"},
                {"1e-05", "1e-60", "'rms_norm_eps'"},
                {"null", R"(null, "rope_parameters": {"rope_theta": 9})", "'rope_theta' is 500"},
                {"null", R"(null, "rope_parameters": 9)", "must be an object"},
                {"{", "\xFF\xFE{", "UTF-16"},
                {"64", "64,", "not valid at byte"}});
}

TEST_CASE("a config that contradicts the other files is refused before memory is taken") {
    check_each(config, weights,
               {{"96", "1048576", "has the shape [96, 64], but config.json asks for [1048576, 64]"},
                {R"(layers": 2)", R"(layers": 1000)", "lacks the tensor 'model.layers.2."},
                {R"(layers": 2)", R"(layers": 1)", "holds the tensor 'model.layers.1."}});
    check_each(config, tokenizer_file,
               {{"263", "262", "only 262 tokens"}, {"263", "264", "lacks token 263"}});
}

TEST_CASE("a tokenizer of another kind or with a contradiction is refused") {
    check_each(tokenizer_file, tokenizer_file,
               {{"BPE", "WordPiece", "'model.type'"},
                {R"(fallback": false)", R"(fallback": true)", "'model.byte_fallback'"},
                {"null", R"({"type": "NFC"})", "'normalizer'"},
                {R"("Digits")", R"("Split")", "'pre_tokenizer.pretokenizers[0].type'"},
                {R"(space": false)", R"(space": true)", "add_prefix_space"},
                {R"("special": true)", R"("special": false)", "'added_tokens[0].special'"},
                {R"({"id": 0, "content": "<|im_start|>", "special": true},)", "", "chat template"},
                {R"("id": 0)", R"("id": 9)", "the same number"},
                {"254", "253", "the same number"},
                {R"("th":)", R"("▁":)", "stands for no byte"},
                {"t h", "t x", "lacks the token 'tx'"},
                {"t h", "th", "'model.merges[1]' is \"th\", but a merge must name two"}});
}

TEST_CASE("a header that contradicts the weights is refused") {
    check_each(weights, weights,
               {{R"("BF16")", R"("F16" )", R"(dtype' is "F16")"},
                {"[263,64]", "[64,263]", "has the shape [64, 263]"},
                {"[0,33664]", "[0,33666]", "overlap"},
                {"[0,33664]", "[33664,0]", "a beginning and then an end"},
                {"[0,33664]", "[]       ", "a beginning and then an end"}});
}

TEST_CASE("damaged or foreign weights are refused") {
    SmallModel folder;
    std::string cause;
    SUBCASE("NaN") {
        folder.tensors.back().weights.back() = 0xFFC0;
        cause = "v_proj.weight' holds infinity or NaN";
    }
    SUBCASE("fewer bytes than the shape has") {
        folder.tensors.back().weights.pop_back();
        cause = "4094 bytes for 2048 weights";
    }
    SUBCASE("a head of its own") {
        folder.tensors.push_back({"lm_head.weight", {263, 64}, folder.model.embeddings.weights});
        folder.tensors.back().weights.back() ^= 1U;
        cause = "differs from the embeddings";
    }
    folder.save_tensors();
    check_refused(folder.path(), weights, cause);
}

TEST_CASE("a file that is too long or too deeply nested is refused") {
    const SmallModel folder;
    const fs::path path = folder.path() / weights;
    fs::resize_file(path, fs::file_size(path) + 1);
    check_refused(folder.path(), weights, "after its last tensor");
    write_file(path, std::string(8, '\xFF') + "{}");
    check_refused(folder.path(), weights, "the limit is");
    fs::resize_file(folder.path() / tokenizer_file, 9 << 20);
    check_refused(folder.path(), tokenizer_file, "the limit for a JSON file");
    folder.replace(config, "null", std::string(100'000, '[') + std::string(100'000, ']'));
    check_refused(folder.path(), config, "'rope_scaling' is a list of 1");
}
