// Reading a model's folder, with the files that scripts/get-model downloads.
//
// Each function throws steps::InputError, which names the file and the cause, if a file is
// missing, cut off, damaged, or made for another kind of model. In a build without the libraries
// nlohmann-json and utf8proc, each throws steps::EnvironmentError, which says what to install.
#pragma once

#include <filesystem>

#include "23_language_model/files/tokenizer.hpp"
#include "23_language_model/model.hpp"

namespace language_model {

/// The model's sizes, from config.json.
Config load_config(const std::filesystem::path& folder);

/// The model's sizes and weights, from config.json and model.safetensors.
Model load_model(const std::filesystem::path& folder);

/// The tokens and their merges, from tokenizer.json.
Vocabulary load_vocabulary(const std::filesystem::path& folder);

}  // namespace language_model
