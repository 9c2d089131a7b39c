#if BENCH_WITH_LLAMA

#include "session.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <regex>
#include <stdexcept>

#include "gguf_file.hpp"

// Newer releases have a replacement for llama_decode(), and conda-forge's does not.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace bench::llama {
namespace {

using namespace language_model;

/// A context takes each backend that is registered when the context is made.
ggml_backend_reg_t blas_backend = nullptr;

void allow_blas(bool allowed) {
    const bool registered = ggml_backend_reg_by_name("BLAS") != nullptr;
    if (has_blas() && allowed && !registered) {
        ggml_backend_register(blas_backend);
    } else if (has_blas() && !allowed && registered) {
        ggml_backend_unload(blas_backend);
    }
}

}  // namespace

std::string Settings::name() const {
    return std::string{ggml_type_name(weights)} + (flash_attention ? "-flash" : "") +
           (blas ? "-blas" : "");
}

std::string start() {
    // Only a backend that is linked in survives unloading, so look before any others are loaded.
    blas_backend = ggml_backend_reg_by_name("BLAS");
    ggml_backend_load_all();
    llama_backend_init();
    const std::string features = llama_print_system_info();  // "CPU : SSE3 = 1 | AVX = 1 | "
    return std::string{"with ggml "} + ggml_version() + " (" + ggml_commit() + "), " +
           std::regex_replace(features, std::regex{R"( = 1 \|| :| $)"}, "");
}

bool has_blas() {
    return blas_backend != nullptr;
}

Session::Session(const Model& model, const Settings& settings, std::size_t capacity, int threads,
                 const std::filesystem::path& folder)
    : Transformer{model.config, capacity} {
    allow_blas(settings.blas);
    const std::filesystem::path file = folder / "model.gguf";
    write_gguf(model, settings.weights, file);
    std::array<ggml_backend_dev_t, 1> no_gpus{};
    llama_model_params loading = llama_model_default_params();
    loading.devices = no_gpus.data();
    loading.n_gpu_layers = 0;
    model_.reset(llama_model_load_from_file(file.c_str(), loading));
    std::filesystem::remove(file);

    llama_context_params running = llama_context_default_params();
    running.n_ctx = running.n_batch = static_cast<std::uint32_t>(capacity);
    running.n_threads = running.n_threads_batch = threads;
    running.flash_attn_type =
        settings.flash_attention ? LLAMA_FLASH_ATTN_TYPE_ENABLED : LLAMA_FLASH_ATTN_TYPE_DISABLED;
    context_.reset(model_ ? llama_init_from_model(model_.get(), running) : nullptr);
    if (!context_) {
        throw std::runtime_error{"llama.cpp cannot load the model"};
    }
}

void Session::forward(std::span<const Token> tokens, std::size_t position) {
    if (position == 0) {
        llama_memory_clear(llama_get_memory(context_.get()), false);
    }
    std::vector<llama_token> batch(tokens.begin(), tokens.end());
    const auto count = static_cast<std::int32_t>(batch.size());
    if (llama_decode(context_.get(), llama_batch_get_one(batch.data(), count)) != 0) {
        throw std::runtime_error{"llama_decode failed"};
    }
}

std::span<const float> Session::last_logits() const {
    return {llama_get_logits_ith(context_.get(), -1), config().vocabulary};
}

std::vector<float> Session::logits() {
    const std::span<const float> scores = last_logits();
    return {scores.begin(), scores.end()};
}

Token Session::best_token() {
    const std::span<const float> scores = last_logits();
    return static_cast<Token>(std::ranges::max_element(scores) - scores.begin());
}

}  // namespace bench::llama

#endif
