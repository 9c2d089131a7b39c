#include "small_model.hpp"

#include <cstdint>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace steps::test {
namespace {

using namespace language_model;

constexpr std::string_view config_json = R"({
  "attention_bias": false,
  "eos_token_id": 1,
  "hidden_act": "silu",
  "hidden_size": 64,
  "intermediate_size": 96,
  "max_position_embeddings": 160,
  "model_type": "llama",
  "num_attention_heads": 4,
  "num_hidden_layers": 2,
  "num_key_value_heads": 2,
  "rms_norm_eps": 1e-05,
  "rope_scaling": null,
  "rope_theta": 500,
  "tie_word_embeddings": true,
  "vocab_size": 263
})";

constexpr std::string_view tokenizer_start = R"({
  "added_tokens": [
    {"id": 0, "content": "<|im_start|>", "special": true},
    {"id": 1, "content": "<|im_end|>", "special": true}],
  "normalizer": null,
  "pre_tokenizer": {"type": "Sequence", "pretokenizers": [
    {"type": "Digits", "individual_digits": true},
    {"type": "ByteLevel", "add_prefix_space": false}]},
  "decoder": {"type": "ByteLevel"},
  "model": {"type": "BPE", "byte_fallback": false,
    "merges": ["h e", "t h", "Ġ t", "Ġt he", "a a", "aa aa", "Ġ Ġ", "Ã ©", "1 2", "Ċ Ċ"],
    "vocab": {"<|im_start|>": 0, "<|im_end|>": 1,
      "he": 253, "th": 254, "Ġt": 255, "Ġthe": 256, "aa": 257, "aaaa": 258, "ĠĠ": 259, "Ã©": 260,
      "12": 261, "ĊĊ": 262)";

/// The code of the character that spells `byte` in tokenizer.json.
int spelling_of(int byte) {
    if (byte <= 0x20) {
        return 0x100 + byte;
    }
    if (byte >= 0x7F && byte <= 0xA0) {
        return 0x121 + byte - 0x7F;
    }
    return byte == 0xAD ? 0x143 : byte;
}

std::string tokenizer_json() {
    std::string json{tokenizer_start};
    for (int byte = 5; byte < 256; ++byte) {
        json += fmt::format(R"(, "\u{:04x}": {})", spelling_of(byte), byte - 3);
    }
    return json + "}}}";
}

std::vector<Tensor> tensors_of(const Model& model) {
    std::vector<Tensor> tensors;
    std::string prefix = "model.";
    const auto norm = [&](const std::string& name, const std::vector<Bfloat16>& weights) {
        tensors.push_back({prefix + name + ".weight", {weights.size()}, weights});
    };
    const auto matrix = [&](const std::string& name, const Matrix& from) {
        tensors.push_back({prefix + name + ".weight", {from.rows, from.cols}, from.weights});
    };
    matrix("embed_tokens", model.embeddings);
    norm("norm", model.final_norm);
    for (std::size_t number = 0; number < model.layers.size(); ++number) {
        const Layer& layer = model.layers[number];
        prefix = fmt::format("model.layers.{}.", number);
        norm("input_layernorm", layer.attention_norm);
        matrix("mlp.down_proj", layer.down);
        matrix("mlp.gate_proj", layer.gate);
        matrix("mlp.up_proj", layer.up);
        norm("post_attention_layernorm", layer.feed_forward_norm);
        matrix("self_attn.k_proj", layer.key);
        matrix("self_attn.o_proj", layer.output);
        matrix("self_attn.q_proj", layer.query);
        matrix("self_attn.v_proj", layer.value);
    }
    return tensors;
}

}  // namespace

SmallModel::SmallModel() : tensors{tensors_of(model)} {
    write_file(path() / "config.json", config_json);
    write_file(path() / "tokenizer.json", tokenizer_json());
    save_tensors();
}

void SmallModel::save_tensors() const {
    std::string header = R"({"__metadata__":{"format":"pt"})";
    std::string data;
    for (const auto& [name, shape, weights] : tensors) {
        const std::size_t begin = data.size();
        data.append(reinterpret_cast<const char*>(weights.data()), 2 * weights.size());
        header += fmt::format(R"(,"{}":{{"dtype":"BF16","shape":[{}],"data_offsets":[{},{}]}})",
                              name, fmt::join(shape, ","), begin, data.size());
    }
    header += "}   ";
    const std::uint64_t length = header.size();
    write_file(path() / "model.safetensors",
               std::string{reinterpret_cast<const char*>(&length), sizeof length} + header + data);
}

void SmallModel::replace(std::string_view file, std::string_view from, std::string_view to) const {
    std::string bytes = read_file(path() / file);
    const std::size_t at = bytes.find(from);
    if (at == std::string::npos) {
        throw std::runtime_error{fmt::format("{} does not hold {}", file, from)};
    }
    write_file(path() / file, bytes.replace(at, from.size(), to));
}

}  // namespace steps::test
