// What the tuned transformers for CPUs and for GPUs share: all that comes before the first layer
// and after the logits.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <steps/lab.hpp>

#include "../transformer.hpp"
#include "internal/launch.hpp"
#include "packing.hpp"

namespace language_model::tuned {

/// How a processor's kernels take their data.
struct Layout {
    std::size_t group;  ///< The work-items in a group.
    std::size_t lanes;  ///< The floats in a vector.
    std::size_t tile;   ///< A batch of a prompt is filled with token 0 to a multiple of this.
    std::size_t batch;  ///< The most tokens that go through the layers together: whole tiles.
};

/// The build options that panels.cl needs.
std::string build_options(const Config& config, Bits bits, const Layout& layout);

/// Cuts a text into batches, which a derived class runs through the layers.
class Batches : public Transformer {
public:
    std::vector<float> logits() final;
    Token best_token() final;

protected:
    /// `program` has the kernels embed_tokens and choose_token.
    Batches(const steps::Lab& on, const Model& plain, Bits bits, std::size_t capacity,
            const Layout& layout, const cl::Program& program);

    /// Writes the vectors of the batch's first `tokens` tokens to the start of `vectors`.
    void embed(std::size_t tokens, const cl::Buffer& vectors);

    /// The range is `across` x `down` x `deep` work-groups. A size_t is passed as an int.
    template <class... Arguments>
    void launch(cl::Kernel& kernel, std::size_t across, std::size_t down, std::size_t deep,
                const Arguments&... arguments) {
        const steps::Untimed untimed;
        steps::launch(lab.queue, kernel, {across * layout_.group, down, deep},
                      {layout_.group, 1, 1}, narrow(arguments)...);
    }

    const steps::Lab lab;
    const PackedModel model;
    const std::size_t largest_batch;

    /// The length of the cache: a multiple of every Shape's `key_run`, with room for a last tile
    /// that passes the capacity. No token attends to that filler before it has overwritten it.
    const std::size_t positions;
    const cl::Buffer turns;

private:
    static cl_int narrow(std::size_t number) { return static_cast<cl_int>(number); }
    static cl::Buffer narrow(const cl::Buffer& buffer) { return buffer; }

    void forward(std::span<const Token> tokens, std::size_t position) final;

    /// Calls embed(), and enqueues the layers. The first of the `count` tokens has this position.
    virtual void run_batch(std::size_t count, std::size_t position) = 0;

    /// Enqueues the logits of the last batch's last token, in `panels` panels.
    virtual void score_tokens(std::size_t panels, const cl::Buffer& out) = 0;

    void compute_logits();

    Layout layout_;
    cl::Kernel embed_tokens_, choose_token_;
    cl::Buffer tokens_, logits_;
    std::optional<Token> chosen_;  ///< What choose_token left in `tokens_`.
};

}  // namespace language_model::tuned
