#include "batches.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/sizes.hpp>

namespace language_model::tuned {

// -w: Clang warns about each function that takes a vector of 16 floats on a CPU without AVX-512,
// and about each loop that it chooses not to unroll. Neither changes a result.
std::string build_options(const Config& config, Bits bits, const Layout& layout) {
    return fmt::format(
        "-w -D WIDTH={} -D INNER_WIDTH={} -D HEADS={} -D KEY_VALUE_HEADS={} -D HEAD_SIZE={} "
        "-D NORM_EPSILON={:e}f -D BITS={} -D GROUP={} -D LANES={}",
        config.width, config.feed_forward_width, config.heads, config.key_value_heads,
        config.head_size, config.norm_epsilon, bits == Bits::sixteen ? 16 : 8, layout.group,
        layout.lanes);
}

Batches::Batches(const steps::Lab& on, const Model& plain, Bits bits, std::size_t capacity,
                 const Layout& layout, const cl::Program& program)
    : Transformer{plain.config, capacity},
      lab{on},
      model{pack(lab, plain, bits, layout.lanes)},
      largest_batch{std::min(steps::round_up(capacity, layout.tile), layout.batch)},
      positions{steps::round_up(capacity + layout.tile, 64)},
      turns{upload_turns(lab, config(), positions, layout.lanes)},
      layout_{layout},
      embed_tokens_{program, "embed_tokens"},
      choose_token_{program, "choose_token"},
      tokens_{lab.allocate<Token>(largest_batch, "tokens")},
      logits_{lab.output<float>(steps::round_up(config().vocabulary, 2 * layout.lanes), "logits")} {
}

void Batches::embed(std::size_t tokens, const cl::Buffer& vectors) {
    launch(embed_tokens_, steps::divide_up(config().width, 256), tokens, 1, model.embeddings,
           tokens_, vectors);
}

void Batches::forward(std::span<const Token> tokens, std::size_t position) {
    for (std::size_t done = 0; done < tokens.size(); done += largest_batch) {
        const std::size_t count = std::min(largest_batch, tokens.size() - done);
        std::vector<Token> batch(count > 1 ? steps::round_up(count, layout_.tile) : 1);
        std::ranges::copy(tokens.subspan(done, count), batch.begin());
        if (count > 1 || chosen_ != batch[0]) {
            lab.queue.enqueueWriteBuffer(tokens_, CL_TRUE, 0, steps::size_in_bytes(batch),
                                         batch.data());
            chosen_.reset();
        }
        run_batch(count, position + done);
    }
}

void Batches::compute_logits() {
    score_tokens(steps::divide_up(config().vocabulary, 2 * layout_.lanes), logits_);
}

std::vector<float> Batches::logits() {
    compute_logits();
    return lab.download<float>(logits_, config().vocabulary);
}

Token Batches::best_token() {
    compute_logits();
    launch(choose_token_, 1, 1, 1, logits_, config().vocabulary, tokens_);
    chosen_ = lab.download<Token>(tokens_, 1).front();
    return *chosen_;
}

}  // namespace language_model::tuned
