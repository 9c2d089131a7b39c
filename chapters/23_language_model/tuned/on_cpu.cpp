#include "on_cpu.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <steps/sizes.hpp>

#include "embedded_kernels.hpp"

namespace language_model::tuned {
namespace {

Layout layout_of(const Shape& shape) {
    return {.group = 1, .lanes = shape.lanes, .tile = shape.tokens, .batch = 384};
}

}  // namespace

OnCpu::Kernels::Kernels(const steps::Lab& on, const Shape& chosen, const Config& config, Bits bits)
    : shape{chosen},
      slices{steps::divide_up(config.feed_forward_width, shape.slice)},
      program{on.build(
          {kernels::panels, kernels::embed_tokens, kernels::cpu_product, kernels::cpu_attention,
           kernels::cpu_steps, kernels::cpu_layer, kernels::choose_token},
          fmt::format("{} -D KEY_RUN={} -D TOKENS={} -D SLICE={} -D ROWS={}",
                      build_options(config, bits, layout_of(shape)), shape.key_run, shape.tokens,
                      shape.slice, shape.rows))} {
    if (program.getInfo<CL_PROGRAM_KERNEL_NAMES>().find("whole_layer") != std::string::npos) {
        whole_layer.emplace(program, "whole_layer");
    }
}

OnCpu::OnCpu(const steps::Lab& on, const Model& plain, Bits bits, std::size_t capacity,
             const Hardware& hardware)
    : OnCpu{on,
            plain,
            bits,
            capacity,
            hardware.units,
            Kernels{on, shape_for_one_token(hardware, plain.config), plain.config, bits},
            shape_for_prompts(hardware, plain.config)} {}

OnCpu::OnCpu(const steps::Lab& on, const Model& plain, Bits bits, std::size_t capacity,
             std::size_t cores, Kernels one, const Shape& prompt_shape)
    : Batches{on, plain, bits, capacity, layout_of(prompt_shape), one.program},
      bits_{bits},
      cores_{cores},
      one_{std::move(one)},
      prompt_shape_{prompt_shape} {
    const Config& c = config();
    const std::size_t cache = steps::element_count(positions, c.key_width());
    for (std::size_t layer = 0; layer < c.layers; ++layer) {
        keys_.push_back(lab.allocate<cl_half>(cache, "keys"));
        values_.push_back(lab.allocate<cl_half>(cache, "values"));
        // Attention computes the scores of a whole run of keys, and then ignores the later ones.
        lab.queue.enqueueFillBuffer(keys_.back(), cl_half{0}, 0, cache * sizeof(cl_half));
    }
    const std::size_t pieces = std::max(one_.shape.pieces, prompt_shape_.pieces * largest_batch);
    parts_ = lab.allocate<float>((1 + one_.slices) * largest_batch * c.width, "parts");
    residual_ = lab.allocate<float>(largest_batch * c.width, "residual");
    queries_ = lab.allocate<float>(largest_batch * c.query_width(), "queries");
    mixed_ = lab.allocate<float>(pieces * c.query_width(), "mixed");
    softmaxes_ = lab.allocate<cl_float2>(pieces * c.heads, "softmaxes");
    counters_ = lab.upload(std::vector<cl_int>(3), "counters");
}

void OnCpu::run_batch(std::size_t count, std::size_t position) {
    using steps::divide_up;
    const Config& c = config();
    if (count > 1 && !prompt_) {
        prompt_.emplace(lab, prompt_shape_, c, bits_);
    }
    Kernels& k = count > 1 && prompt_ ? *prompt_ : one_;
    const Shape& shape = k.shape;
    const std::size_t tiles = divide_up(count, shape.tokens);
    const std::size_t tokens = tiles * shape.tokens;
    const auto tasks_for = [&](std::size_t rows) {
        return std::min(rows / (2 * shape.lanes), divide_up(shape.groups, tiles));
    };
    const std::size_t query_sets = divide_up(tokens * c.heads / c.key_value_heads, shape.rows);
    const std::size_t piece_length =
        steps::round_up(divide_up(position + tokens, shape.pieces), shape.key_run);
    const std::size_t pieces = divide_up(position + tokens, piece_length);

    embed(tokens, parts_);
    for (std::size_t i = 0; i < c.layers; ++i) {
        const PackedLayer& layer = model.layers[i];
        const std::size_t part_count = i == 0 ? 1 : 1 + k.slices;
        if (k.whole_layer && tokens == 1) {
            launch(*k.whole_layer, cores_, 1, 1, counters_, tasks_for(c.width), parts_, part_count,
                   layer.attention_norm, layer.query_key_value, layer.output,
                   layer.feed_forward_norm, layer.gate_and_up, layer.down, turns, position,
                   residual_, queries_, keys_[i], values_[i], positions, pieces, piece_length,
                   mixed_, softmaxes_);
            continue;
        }
        launch(k.project, tasks_for(c.query_width() + 2 * c.key_width()), tiles, 1, parts_,
               part_count, layer.attention_norm, layer.query_key_value, turns, position, residual_,
               queries_, keys_[i], values_[i], positions);
        launch(k.attend_piece, query_sets, c.key_value_heads, pieces, queries_, keys_[i],
               values_[i], positions, position, tokens, piece_length, mixed_, softmaxes_);
        launch(k.add_attention, tasks_for(c.width), tiles, 1, mixed_, softmaxes_, pieces,
               layer.output, residual_, parts_);
        launch(k.feed_forward, k.slices, tiles, 1, parts_, layer.feed_forward_norm,
               layer.gate_and_up, layer.down);
    }
    last_ = {1 + k.slices, count - 1, tokens};
}

void OnCpu::score_tokens(std::size_t panels, const cl::Buffer& out) {
    launch(score_tokens_, std::min(panels, one_.shape.groups), 1, 1, parts_, last_.part_count,
           last_.token, last_.tokens, model.final_norm, model.embeddings, panels, out);
}

}  // namespace language_model::tuned
