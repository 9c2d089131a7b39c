#if BENCH_WITH_LLAMA

#include "gguf_file.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include <ggml-cpp.h>
#include <gguf.h>

#include "23_language_model/quantise.hpp"

namespace bench::llama {
namespace {

using namespace language_model;

/// We turn elements i and i + head_size / 2 of a head together, and llama.cpp turns neighbours. So
/// the rows that make a query or a key must change places.
Matrix with_pairs_together(const Matrix& matrix, std::size_t head_size) {
    Matrix result = matrix;
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        const std::size_t i = row % head_size;
        const std::size_t from = row - i + i / 2 + i % 2 * head_size / 2;
        std::copy_n(&matrix.weights[from * matrix.cols], matrix.cols,
                    &result.weights[row * matrix.cols]);
    }
    return result;
}

void store(const Matrix& matrix, ggml_type type, void* to) {
    if (type == GGML_TYPE_BF16) {
        std::ranges::copy(matrix.weights, static_cast<Bfloat16*>(to));
    } else if (type == GGML_TYPE_F16) {
        const std::vector<float> values = to_floats(matrix, Bits::sixteen);
        ggml_fp32_to_fp16_row(values.data(), static_cast<ggml_fp16_t*>(to), std::ssize(values));
    } else {
        struct Block {
            ggml_fp16_t scale;
            std::array<std::int8_t, block_size> weights;
        };
        const QuantisedMatrix small = quantise(matrix);
        auto* blocks = static_cast<Block*>(to);
        for (std::size_t i = 0; i < small.scales.size(); ++i) {
            blocks[i].scale = ggml_fp32_to_fp16(to_float(small.scales[i]));
            std::copy_n(&small.weights[i * block_size], block_size, blocks[i].weights.begin());
        }
    }
}

void describe(const Config& config, gguf_context* file) {
    const auto set = [&](const std::string& key, std::size_t value) {
        gguf_set_val_u32(file, ("llama." + key).c_str(), static_cast<std::uint32_t>(value));
    };
    gguf_set_val_str(file, "general.architecture", "llama");
    gguf_set_val_str(file, "tokenizer.ggml.model", "none");
    set("vocab_size", config.vocabulary);
    set("context_length", config.context);
    set("block_count", config.layers);
    set("embedding_length", config.width);
    set("feed_forward_length", config.feed_forward_width);
    set("attention.head_count", config.heads);
    set("attention.head_count_kv", config.key_value_heads);
    set("attention.key_length", config.head_size);
    set("attention.value_length", config.head_size);
    set("rope.dimension_count", config.head_size);
    gguf_set_val_f32(file, "llama.rope.freq_base", config.rope_theta);
    gguf_set_val_f32(file, "llama.attention.layer_norm_rms_epsilon", config.norm_epsilon);
}

}  // namespace

void write_gguf(const Model& model, ggml_type type, const std::filesystem::path& path) {
    const Config& config = model.config;
    const std::size_t tensors = 9 * config.layers + 2;
    const std::size_t room = config.matrix_weights() * sizeof(Bfloat16) +
                             tensors * (ggml_tensor_overhead() + config.width * sizeof(float));
    const ggml_context_ptr memory{ggml_init({room, nullptr, false})};
    const gguf_context_ptr file{gguf_init_empty()};
    describe(config, file.get());

    const auto add = [&](const std::string& name, ggml_tensor* tensor) {
        gguf_add_tensor(file.get(), ggml_set_name(tensor, (name + ".weight").c_str()));
    };
    const auto add_matrix = [&](const std::string& name, const Matrix& matrix) {
        ggml_tensor* tensor =
            ggml_new_tensor_2d(memory.get(), type, static_cast<std::int64_t>(matrix.cols),
                               static_cast<std::int64_t>(matrix.rows));
        store(matrix, type, tensor->data);
        add(name, tensor);
    };
    const auto add_norm = [&](const std::string& name, const std::vector<Bfloat16>& weights) {
        ggml_tensor* tensor = ggml_new_tensor_1d(memory.get(), GGML_TYPE_F32, std::ssize(weights));
        std::ranges::transform(weights, static_cast<float*>(tensor->data), to_float);
        add(name, tensor);
    };

    add_matrix("token_embd", model.embeddings);
    add_norm("output_norm", model.final_norm);
    for (std::size_t i = 0; i < config.layers; ++i) {
        const Layer& layer = model.layers[i];
        const std::string prefix = "blk." + std::to_string(i) + ".";
        add_norm(prefix + "attn_norm", layer.attention_norm);
        add_matrix(prefix + "attn_q", with_pairs_together(layer.query, config.head_size));
        add_matrix(prefix + "attn_k", with_pairs_together(layer.key, config.head_size));
        add_matrix(prefix + "attn_v", layer.value);
        add_matrix(prefix + "attn_output", layer.output);
        add_norm(prefix + "ffn_norm", layer.feed_forward_norm);
        add_matrix(prefix + "ffn_gate", layer.gate);
        add_matrix(prefix + "ffn_up", layer.up);
        add_matrix(prefix + "ffn_down", layer.down);
    }
    if (!gguf_write_to_file(file.get(), path.c_str(), false)) {
        throw std::runtime_error{"cannot write " + path.string()};
    }
}

}  // namespace bench::llama

#endif
