#include "stages.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string>

#include "embedded_kernels.hpp"

namespace language_model {
namespace {

/// The rows of all `parts`, one below the other.
Matrix stack(std::initializer_list<const Matrix*> parts) {
    Matrix whole;
    for (const Matrix* part : parts) {
        whole.rows += part->rows;
        whole.cols = part->cols;
        whole.weights.insert(whole.weights.end(), part->weights.begin(), part->weights.end());
    }
    return whole;
}

cl::Buffer upload_norm(const steps::Lab& lab, const std::vector<Bfloat16>& weights) {
    return lab.upload(to_floats({1, weights.size(), weights}, Bits::sixteen), "gains");
}

}  // namespace

// [begin forward]
void Stages::forward(std::span<const Token> tokens, std::size_t position) {
    // Only the last token needs logits. Those before it fill the cache, many at a time.
    while (tokens.size() > 1) {
        const std::size_t count = std::min(tokens.size() - 1, batch_size);
        embed(tokens.first(count));
        run_layers(count, position);
        tokens = tokens.subspan(count);
        position += count;
    }
    embed(tokens);
    if (version_ == Version::fused) {
        run_fused_layers(position);
    } else {
        run_layers(1, position);
    }
    rms_norm(final_norm_, 1);
    linear_(embeddings_, normed_, logits_, 1);
}
// [end forward]

// [begin layers]
void Stages::run_layers(std::size_t tokens, std::size_t position) {
    for (const DeviceLayer& layer : layers_) {
        // Attention: collect information from the earlier tokens, and add it to x.
        rms_norm(layer.attention_norm, tokens);     // x -> normed
        linear_(layer.qkv, normed_, qkv_, tokens);  // normed -> qkv
        rope(layer, tokens, position);              // qkv -> queries, and the cache
        attend(layer, tokens, position);            // queries, and the cache -> attended
        linear_(layer.output, attended_, x_, tokens, Store::add);

        // The feed-forward layer: work on each token alone, and add the result to x.
        rms_norm(layer.feed_forward_norm, tokens);          // x -> normed
        linear_(layer.gate_up, normed_, gate_up_, tokens);  // normed -> gate_up
        swiglu(tokens);                                     // gate_up -> inner
        linear_(layer.down, inner_, x_, tokens, Store::add);
    }
}
// [end layers]

// [begin fused]
void Stages::run_fused_layers(std::size_t position) {
    for (const DeviceLayer& layer : layers_) {
        norm_linear(layer);  // x -> qkv
        rope(layer, 1, position);
        attend(layer, 1, position);
        linear_(layer.output, attended_, x_, 1, Store::add);

        norm_swiglu(layer);  // x -> inner
        linear_(layer.down, inner_, x_, 1, Store::add);
    }
}
// [end fused]

// Copies each token's row of the embeddings to x.
void Stages::embed(std::span<const Token> tokens) {
    const std::size_t width = config().width;
    Matrix rows{tokens.size(), width};
    for (const Token token : tokens) {
        const Bfloat16* row = &host_embeddings_.weights[token * width];
        rows.weights.insert(rows.weights.end(), row, row + width);
    }
    const std::vector<float> x = to_floats(rows, bits_);
    lab_.queue.enqueueWriteBuffer(x_, CL_TRUE, 0, steps::size_in_bytes(x), x.data());
}

// Stage 2: a work-group for each token.
void Stages::rms_norm(const cl::Buffer& gains, std::size_t tokens) {
    rms_norm_.launch_groups(tokens, x_, gains, normed_, config().width / 4, config().norm_epsilon);
}

// Stage 3: a work-item for each pair of elements of each token's queries, keys and values.
void Stages::rope(const DeviceLayer& layer, std::size_t tokens, std::size_t position) {
    const Config& c = config();
    rope_.launch_items(tokens * layer.qkv.rows / 2, qkv_, cosines_, sines_, queries_, layer.keys,
                       layer.values, c.heads, c.key_value_heads, c.head_size / 2, position, tokens);
}

// Stage 4: a work-group for each head of each token.
void Stages::attend(const DeviceLayer& layer, std::size_t tokens, std::size_t position) {
    const Config& c = config();
    attend_.launch_groups(tokens * c.heads, queries_, layer.keys, layer.values, attended_, c.heads,
                          c.key_value_heads, position);
}

// Stage 5: a work-item for each float8 of the result.
void Stages::swiglu(std::size_t tokens) {
    const std::size_t width8 = config().feed_forward_width / 8;
    swiglu_.launch_items(tokens * width8, gate_up_, inner_, width8, tokens);
}

// Stage 6: one work-group. Only its answer, 4 bytes, travels to the host.
Token Stages::best_token() {
    best_token_.launch_groups(1, logits_, best_, config().vocabulary);
    return lab_.download<Token>(best_, 1)[0];
}

std::vector<float> Stages::logits() {
    return lab_.download<float>(logits_, config().vocabulary);
}

// A work-group for each row.
void Stages::norm_linear(const DeviceLayer& layer) {
    norm_linear_->launch_groups(layer.qkv.rows, layer.qkv.weights, layer.qkv.scales, x_,
                                layer.attention_norm, qkv_, config().width / block_size,
                                config().norm_epsilon);
}

// A work-group for each row of the gate matrix.
void Stages::norm_swiglu(const DeviceLayer& layer) {
    norm_swiglu_->launch_groups(config().feed_forward_width, layer.gate_up.weights,
                                layer.gate_up.scales, x_, layer.feed_forward_norm, inner_,
                                config().width / block_size, config().norm_epsilon);
}

Stages::Stages(const steps::Lab& lab, const Model& model, Version version, std::size_t capacity)
    : Transformer{model.config, capacity},
      lab_{lab},
      version_{version},
      bits_{version == Version::plain ? Bits::sixteen : Bits::eight},
      linear_{lab, bits_, config().width},
      rms_norm_{lab, kernels::rms_norm, "rms_norm", row_group(lab.device, config().width)},
      rope_{lab, kernels::rope, "rope", 64},
      attend_{lab, kernels::attend, "attend", row_group(lab.device, config().width),
              " -D HEAD_SIZE=" + std::to_string(config().head_size)},
      swiglu_{lab, kernels::swiglu, "swiglu", 64},
      best_token_{lab, kernels::best_token, "best_token", 256},
      host_embeddings_{model.embeddings},
      embeddings_{upload(lab, model.embeddings, bits_)},
      final_norm_{upload_norm(lab, model.final_norm)} {
    const Config& c = config();
    if (version == Version::fused) {
        const std::size_t group = row_group(lab.device, c.width);
        norm_linear_ = std::make_unique<Kernel>(lab, kernels::fused, "norm_linear", group);
        norm_swiglu_ = std::make_unique<Kernel>(lab, kernels::fused, "norm_swiglu", group);
    }

    for (const Layer& layer : model.layers) {
        layers_.push_back(
            {upload_norm(lab, layer.attention_norm), upload_norm(lab, layer.feed_forward_norm),
             upload(lab, stack({&layer.query, &layer.key, &layer.value}), bits_),
             upload(lab, layer.output, bits_), upload(lab, stack({&layer.gate, &layer.up}), bits_),
             upload(lab, layer.down, bits_), lab.output<float>(capacity * c.key_width(), "keys"),
             lab.output<float>(capacity * c.key_width(), "values")});
    }

    std::vector<float> cosines;
    std::vector<float> sines;
    for (std::size_t position = 0; position < capacity; ++position) {
        for (std::size_t pair = 0; pair < c.head_size / 2; ++pair) {
            const double angle = rope_angle(c, position, pair);
            cosines.push_back(static_cast<float>(std::cos(angle)));
            sines.push_back(static_cast<float>(std::sin(angle)));
        }
    }
    cosines_ = lab.upload(cosines, "cosines");
    sines_ = lab.upload(sines, "sines");

    const std::size_t batch = std::min(capacity, batch_size);
    x_ = lab.output<float>(batch * c.width, "x");
    normed_ = lab.output<float>(batch * c.width, "normed");
    qkv_ = lab.output<float>(batch * (c.query_width() + 2 * c.key_width()), "qkv");
    queries_ = lab.output<float>(batch * c.query_width(), "queries");
    attended_ = lab.output<float>(batch * c.query_width(), "attended");
    gate_up_ = lab.output<float>(batch * 2 * c.feed_forward_width, "gate_up");
    inner_ = lab.output<float>(batch * c.feed_forward_width, "inner");
    logits_ = lab.output<float>(c.vocabulary, "logits");
    best_ = lab.output<Token>(1, "best");
}

}  // namespace language_model
