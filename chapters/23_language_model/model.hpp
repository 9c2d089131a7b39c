// A language model of the Llama family as plain data: its sizes, and its weights on the host.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace language_model {

/// A piece of text, as its number in the model's vocabulary.
using Token = std::uint32_t;

/// The upper 16 bits of a float: the sign, the whole exponent, and 7 bits of the fraction.
using Bfloat16 = std::uint16_t;

inline float to_float(Bfloat16 bits) {
    return std::bit_cast<float>(std::uint32_t{bits} << 16U);
}

/// The nearest bfloat16 to a finite `value`.
inline Bfloat16 to_bfloat16(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return static_cast<Bfloat16>((bits + 0x7FFFU + ((bits >> 16U) & 1U)) >> 16U);
}

struct Config {
    std::size_t layers = 0;
    std::size_t width = 0;               ///< The numbers that stand for one token between layers.
    std::size_t feed_forward_width = 0;  ///< The numbers inside the feed-forward layer.
    std::size_t heads = 0;
    std::size_t key_value_heads = 0;  ///< Head h uses number h / (heads / key_value_heads).
    std::size_t head_size = 0;
    std::size_t vocabulary = 0;
    std::size_t context = 0;  ///< The most tokens in one text.
    float norm_epsilon = 0;
    float rope_theta = 0;  ///< Sets how slowly the last pair of a head turns with the position.

    std::size_t query_width() const { return heads * head_size; }
    std::size_t key_width() const { return key_value_heads * head_size; }

    /// The weights in all the matrices. Writing one token reads each of them once.
    std::size_t matrix_weights() const {
        const std::size_t rows = 2 * query_width() + 2 * key_width() + 3 * feed_forward_width;
        return (layers * rows + vocabulary) * width;
    }

    bool operator==(const Config&) const = default;
};

/// A model that is small enough for the simulated GPU.
inline constexpr Config tiny_config{2, 96, 160, 6, 2, 16, 101, 80, 1e-5F, 1000.0F};

/// The sizes of SmolLM2-135M.
inline constexpr Config smollm2_config{30, 576, 1536, 9, 3, 64, 49152, 8192, 1e-5F, 100000.0F};

/// Throws steps::InputError, naming the size, unless the kernels can run such a model: no size is
/// 0, the rows of each matrix are a multiple of 32 long, head_size is a multiple of 16, and heads
/// is a multiple of key_value_heads.
void check_config(const Config& config);

/// The angle by which elements `pair` and `pair + head_size / 2` of a query's or a key's head are
/// turned, for the token at `position`.
double rope_angle(const Config& config, std::size_t position, std::size_t pair);

/// Stored row after row. Output r is the dot product of row r with the input.
struct Matrix {
    std::size_t rows = 0;
    std::size_t cols = 0;
    std::vector<Bfloat16> weights;
};

struct Layer {
    std::vector<Bfloat16> attention_norm;     ///< width
    Matrix query;                             ///< query_width x width
    Matrix key;                               ///< key_width x width
    Matrix value;                             ///< key_width x width
    Matrix output;                            ///< width x query_width
    std::vector<Bfloat16> feed_forward_norm;  ///< width
    Matrix gate;                              ///< feed_forward_width x width
    Matrix up;                                ///< feed_forward_width x width
    Matrix down;                              ///< width x feed_forward_width
};

struct Model {
    Config config;
    Matrix embeddings;  ///< vocabulary x width. The same matrix gives the logits at the end.
    std::vector<Layer> layers;
    std::vector<Bfloat16> final_norm;  ///< width
};

/// A model with random weights, which writes nonsense at the speed of a trained one.
Model seeded_model(const Config& config, std::uint32_t seed);

}  // namespace language_model
