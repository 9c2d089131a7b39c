// A model in GGUF, the file format of llama.cpp.
#pragma once

#include <filesystem>

#include <ggml.h>

#include "23_language_model/model.hpp"

namespace bench::llama {

/// `type` is that of the matrices: F16, BF16, or Q8_0 with the weights of our own 8-bit format.
void write_gguf(const language_model::Model& model, ggml_type type,
                const std::filesystem::path& path);

}  // namespace bench::llama
