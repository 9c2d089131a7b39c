#include "transformer.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "embedded_kernels.hpp"
#include "internal/launch.hpp"
#include "packing.hpp"

namespace language_model::tuned {
namespace {

using steps::divide_up;
using steps::round_up;

/// The most tokens that go through the layers together. It is a multiple of every tile's tokens.
constexpr std::size_t largest_batch = 384;

cl_int as_int(std::size_t number) {
    return static_cast<cl_int>(number);
}

/// The kernels, built for one shape.
struct Kernels {
    Kernels(const steps::Lab& lab, const Shape& chosen, const Config& config, Bits bits)
        : shape{chosen},
          program{lab.build(
              {kernels::panels, shape.group > 1 ? kernels::gpu_product : kernels::cpu_product,
               shape.group > 1 ? kernels::gpu_attention : kernels::cpu_attention, kernels::forward,
               kernels::layer, kernels::choose_token},
              build_options(shape, config, bits))} {
        if (program.getInfo<CL_PROGRAM_KERNEL_NAMES>().find("whole_layer") != std::string::npos) {
            whole_layer.emplace(program, "whole_layer");
        }
    }

    Shape shape;
    cl::Program program;
    cl::Kernel embed_tokens{program, "embed_tokens"};
    cl::Kernel project{program, "project"};
    cl::Kernel attend_piece{program, "attend_piece"};
    cl::Kernel add_attention{program, "add_attention"};
    cl::Kernel feed_forward{program, "feed_forward"};
    std::optional<cl::Kernel> whole_layer;  ///< layer.cl has it only for one token on some CPUs.
};

class TunedTransformer final : public Transformer {
public:
    TunedTransformer(const steps::Lab& lab, const Model& model, Bits bits, std::size_t capacity,
                     const Hardware& hardware);

    std::vector<float> logits() override;
    Token best_token() override;

private:
    void forward(std::span<const Token> tokens, std::size_t position) override;
    void run_batch(Kernels& kernels, std::size_t tiles, std::size_t position);
    void compute_logits();

    Kernels& prompt_kernels() {
        return prompt_ ? *prompt_ : prompt_.emplace(lab_, prompt_shape_, config(), bits_);
    }

    std::size_t slices(const Shape& shape) const {
        return divide_up(config().feed_forward_width, shape.slice);
    }

    /// The range is `across` x `down` x `deep` work-groups.
    template <class... Arguments>
    void launch(cl::Kernel& kernel, std::size_t across, std::size_t down, std::size_t deep,
                const Arguments&... arguments) {
        const steps::Untimed untimed;
        const std::size_t group = one_.shape.group;
        steps::launch(lab_.queue, kernel, {across * group, down, deep}, {group, 1, 1},
                      arguments...);
    }

    steps::Lab lab_;
    Bits bits_;
    std::size_t units_;
    Kernels one_;
    Shape prompt_shape_;
    std::optional<Kernels> prompt_;  ///< Built for the first prompt.
    cl::Kernel score_tokens_{one_.program, "score_tokens"};
    cl::Kernel choose_token_{one_.program, "choose_token"};

    /// A prompt's last tile is filled with token 0, so the cache has some room past the capacity.
    /// No real token attends to those positions before it has overwritten them.
    std::size_t positions_;
    PackedModel model_;
    std::vector<cl::Buffer> keys_, values_;
    cl::Buffer turns_, tokens_, parts_, residual_, queries_, mixed_, softmaxes_, logits_, counters_;

    /// Where `parts_` holds the last token's vector.
    struct {
        cl_int part_count = 0;
        cl_int token = 0;
        cl_int tokens = 0;
    } last_;
    std::optional<Token> chosen_;  ///< What choose_token left in `tokens_`.
};

TunedTransformer::TunedTransformer(const steps::Lab& lab, const Model& model, Bits bits,
                                   std::size_t capacity, const Hardware& hardware)
    : Transformer{model.config, capacity},
      lab_{lab},
      bits_{bits},
      units_{hardware.units},
      one_{lab, shape_for_one_token(hardware, config()), config(), bits},
      prompt_shape_{shape_for_prompts(hardware, config())},
      positions_{round_up(capacity + prompt_shape_.tokens, one_.shape.key_run)},
      model_{pack(lab, model, bits, one_.shape.lanes)},
      turns_{upload_turns(lab, config(), positions_, one_.shape.lanes)} {
    const Config& c = config();
    const std::size_t cache = steps::element_count(positions_, c.key_width());
    for (std::size_t layer = 0; layer < c.layers; ++layer) {
        keys_.push_back(lab.allocate<cl_half>(cache, "keys"));
        values_.push_back(lab.allocate<cl_half>(cache, "values"));
        // A CPU computes the scores of a whole run of keys, and then ignores the later ones.
        lab.queue.enqueueFillBuffer(keys_.back(), cl_half{0}, 0, cache * sizeof(cl_half));
    }
    const std::size_t batch = std::min(round_up(capacity, prompt_shape_.tokens), largest_batch);
    const std::size_t parts = std::max(1 + slices(one_.shape), (1 + slices(prompt_shape_)) * batch);
    const std::size_t pieces = std::max(one_.shape.pieces, prompt_shape_.pieces * batch);
    tokens_ = lab.allocate<Token>(batch, "tokens");
    parts_ = lab.allocate<float>(parts * c.width, "parts");
    residual_ = lab.allocate<float>(batch * c.width, "residual");
    queries_ = lab.allocate<float>(batch * c.query_width(), "queries");
    mixed_ = lab.allocate<float>(pieces * c.query_width(), "mixed");
    softmaxes_ = lab.allocate<cl_float2>(pieces * c.heads, "softmaxes");
    logits_ = lab.output<float>(round_up(c.vocabulary, 2 * one_.shape.lanes), "logits");
    counters_ = lab.upload(std::vector<cl_int>(3), "counters");
}

void TunedTransformer::forward(std::span<const Token> tokens, std::size_t position) {
    for (std::size_t done = 0; done < tokens.size(); done += largest_batch) {
        const std::size_t count = std::min(largest_batch, tokens.size() - done);
        Kernels& kernels = count > 1 ? prompt_kernels() : one_;
        std::vector<Token> batch(round_up(count, kernels.shape.tokens));
        std::ranges::copy(tokens.subspan(done, count), batch.begin());
        if (count > 1 || chosen_ != batch[0]) {
            lab_.queue.enqueueWriteBuffer(tokens_, CL_TRUE, 0, steps::size_in_bytes(batch),
                                          batch.data());
            chosen_.reset();
        }
        run_batch(kernels, batch.size() / kernels.shape.tokens, position + done);
        last_ = {as_int(1 + slices(kernels.shape)), as_int(count - 1), as_int(batch.size())};
    }
}

void TunedTransformer::run_batch(Kernels& kernels, std::size_t tiles, std::size_t position) {
    const Config& c = config();
    const Shape& shape = kernels.shape;
    const std::size_t tokens = tiles * shape.tokens;
    const auto groups_for = [&](std::size_t rows) {
        const std::size_t rows_at_once = shape.group / shape.team * 2 * shape.lanes;
        return std::min(divide_up(rows, rows_at_once), divide_up(shape.groups, tiles));
    };
    const std::size_t query_sets = divide_up(tokens * c.heads / c.key_value_heads, shape.rows);
    const std::size_t piece_length =
        round_up(divide_up(position + tokens, shape.pieces), shape.piece_multiple);
    const std::size_t pieces = divide_up(position + tokens, piece_length);

    launch(kernels.embed_tokens, divide_up(c.width, 256), tiles, 1, model_.embeddings, tokens_,
           parts_);
    for (std::size_t i = 0; i < c.layers; ++i) {
        const PackedLayer& layer = model_.layers[i];
        const cl_int part_count = as_int(i == 0 ? 1 : 1 + slices(shape));
        if (kernels.whole_layer && tokens == 1) {
            launch(*kernels.whole_layer, units_, 1, 1, counters_, as_int(groups_for(c.width)),
                   parts_, part_count, layer.attention_norm, layer.query_key_value, layer.output,
                   layer.feed_forward_norm, layer.gate_and_up, layer.down, turns_, as_int(position),
                   residual_, queries_, keys_[i], values_[i], as_int(positions_), as_int(pieces),
                   as_int(piece_length), mixed_, softmaxes_);
            continue;
        }
        launch(kernels.project, groups_for(c.query_width() + 2 * c.key_width()), tiles, 1, parts_,
               part_count, layer.attention_norm, layer.query_key_value, turns_, as_int(position),
               residual_, queries_, keys_[i], values_[i], as_int(positions_));
        launch(kernels.attend_piece, query_sets, c.key_value_heads, pieces, queries_, keys_[i],
               values_[i], as_int(positions_), as_int(position), as_int(tokens),
               as_int(piece_length), mixed_, softmaxes_);
        launch(kernels.add_attention, groups_for(c.width), tiles, 1, mixed_, softmaxes_,
               as_int(pieces), layer.output, residual_, parts_);
        launch(kernels.feed_forward, slices(shape), tiles, 1, parts_, layer.feed_forward_norm,
               layer.gate_and_up, layer.down);
    }
}

void TunedTransformer::compute_logits() {
    const Shape& shape = one_.shape;
    const std::size_t panels = divide_up(config().vocabulary, 2 * shape.lanes);
    const std::size_t rounds = divide_up(panels, shape.group / shape.inner_team);
    launch(score_tokens_, std::min(rounds, shape.groups), 1, 1, parts_, last_.part_count,
           last_.token, last_.tokens, model_.final_norm, model_.embeddings, as_int(panels),
           logits_);
}

std::vector<float> TunedTransformer::logits() {
    compute_logits();
    return lab_.download<float>(logits_, config().vocabulary);
}

Token TunedTransformer::best_token() {
    compute_logits();
    launch(choose_token_, 1, 1, 1, logits_, as_int(config().vocabulary), tokens_);
    chosen_ = lab_.download<Token>(tokens_, 1).front();
    return *chosen_;
}

}  // namespace

std::unique_ptr<Transformer> make_transformer(const steps::Lab& lab, const Model& model, Bits bits,
                                              std::size_t capacity) {
    return make_transformer(lab, model, bits, capacity, hardware_of(lab.device));
}

std::unique_ptr<Transformer> make_transformer(const steps::Lab& lab, const Model& model, Bits bits,
                                              std::size_t capacity, const Hardware& hardware) {
    return std::make_unique<TunedTransformer>(lab, model, bits, capacity, hardware);
}

}  // namespace language_model::tuned
