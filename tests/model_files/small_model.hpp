// A small model's folder, in the form in which the hub serves a real one.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "23_language_model/model.hpp"
#include "support/files.hpp"

namespace steps::test {

/// Its tokens are <|im_start|>, <|im_end|>, every byte from 5 to 255, and then ten merges.
inline constexpr language_model::Config small_config{2, 64, 96, 4, 2, 16, 263, 160, 1e-5F, 500.0F};

struct Tensor {
    std::string name;
    std::vector<std::size_t> shape;
    std::vector<language_model::Bfloat16> weights;
};

/// Holds `model` and a tokenizer for it, until a test damages a file.
class SmallModel : public ScratchDir {
public:
    SmallModel();

    /// Writes model.safetensors from `tensors`.
    void save_tensors() const;

    /// Replaces the first `from` in `file`. Throws if there is none.
    void replace(std::string_view file, std::string_view from, std::string_view to) const;

    language_model::Model model = language_model::seeded_model(small_config, 23);
    std::vector<Tensor> tensors;
};

}  // namespace steps::test
