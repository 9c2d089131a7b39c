// llama.cpp on the CPU, behind the same interface as our own transformers.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <llama-cpp.h>

#include "23_language_model/transformer.hpp"

namespace bench::llama {

struct Settings {
    ggml_type weights = GGML_TYPE_F16;
    bool flash_attention = false;
    bool blas = false;  ///< Whether a BLAS library may do the products of a long prompt.

    /// Such as `bf16-flash`.
    std::string name() const;
};

/// Starts the library. Returns its version, and the CPU's instructions that it was built for.
std::string start();

/// After start(): true if this build has a BLAS library that a session can use or leave.
bool has_blas();

class Session final : public language_model::Transformer {
public:
    /// Hands `model` over through a file in `folder`, which it removes again.
    Session(const language_model::Model& model, const Settings& settings, std::size_t capacity,
            int threads, const std::filesystem::path& folder);

    std::vector<float> logits() override;
    language_model::Token best_token() override;

private:
    void forward(std::span<const language_model::Token> tokens, std::size_t position) override;
    std::span<const float> last_logits() const;

    llama_model_ptr model_;
    llama_context_ptr context_;
};

}  // namespace bench::llama
