// Reading a model's folder, with the files that scripts/get-model downloads.
//
// Each function throws steps::InputError, which names the file and the cause, if a file is
// missing, cut off, damaged, or made for another kind of model. In a build without the libraries
// nlohmann-json and utf8proc, each throws steps::EnvironmentError, which says what to install.
#pragma once

#include <filesystem>
#include <memory>

#include "23_language_model/files/tokenizer.hpp"
#include "23_language_model/model.hpp"

namespace language_model {

class Json;

/// A model's folder, and what its config.json says. The other files are checked against that.
struct ModelFolder {
    std::filesystem::path path;
    Config config;
    std::shared_ptr<const Json> end_tokens;  ///< The value of `eos_token_id`.
};

/// Reads config.json.
ModelFolder open_model(const std::filesystem::path& path);

/// The model's weights, from model.safetensors.
Model load_model(const ModelFolder& folder);

/// The tokens and their merges, from tokenizer.json.
Vocabulary load_vocabulary(const ModelFolder& folder);

}  // namespace language_model
