// The model on the device, run by the lesson's kernels.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include <steps/lab.hpp>

#include "kernel.hpp"
#include "linear.hpp"
#include "transformer.hpp"

namespace language_model {

/// The most tokens of a prompt that go through the layers together.
inline constexpr std::size_t batch_size = 64;

/// The lesson's three versions. `fused` has 8-bit weights too.
enum class Version { plain, eight_bit, fused };

class Stages final : public Transformer {
public:
    Stages(const steps::Lab& lab, const Model& model, Version version, std::size_t capacity);

    std::vector<float> logits() override;
    Token best_token() override;

private:
    /// Matrices with the same input are stacked, so that one launch multiplies by all of them.
    struct DeviceLayer {
        cl::Buffer attention_norm, feed_forward_norm;
        DeviceMatrix qkv, output, gate_up, down;
        cl::Buffer keys, values;  ///< The cache, with a row for each position.
    };

    void forward(std::span<const Token> tokens, std::size_t position) override;
    void run_layers(std::size_t tokens, std::size_t position);
    void run_fused_layers(std::size_t position);
    void embed(std::span<const Token> tokens);

    // Each of these enqueues the kernel of its name, and does not wait.
    void rms_norm(const cl::Buffer& gains, std::size_t tokens);
    void rope(const DeviceLayer& layer, std::size_t tokens, std::size_t position);
    void attend(const DeviceLayer& layer, std::size_t tokens, std::size_t position);
    void swiglu(std::size_t tokens);
    void norm_linear(const DeviceLayer& layer);
    void norm_swiglu(const DeviceLayer& layer);

    steps::Lab lab_;
    Version version_;
    Bits bits_;
    Linear linear_;
    Kernel rms_norm_, rope_, attend_, swiglu_, best_token_;
    std::unique_ptr<Kernel> norm_linear_, norm_swiglu_;  ///< Only in the fused version.

    Matrix host_embeddings_;
    DeviceMatrix embeddings_;
    std::vector<DeviceLayer> layers_;
    cl::Buffer final_norm_, cosines_, sines_;
    cl::Buffer x_, normed_, qkv_, queries_, attended_, gate_up_, inner_;  ///< A row for each token.
    cl::Buffer logits_, best_;
};

}  // namespace language_model
