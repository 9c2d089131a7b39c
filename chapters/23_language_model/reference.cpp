#include "reference.hpp"

#include <algorithm>
#include <cmath>

namespace language_model {
namespace {

using Vector = std::vector<double>;

Vector multiply(const std::vector<float>& matrix, const Vector& in) {
    Vector out(matrix.size() / in.size());
    for (std::size_t row = 0; row < out.size(); ++row) {
        double sum = 0;
        for (std::size_t col = 0; col < in.size(); ++col) {
            sum += matrix[row * in.size() + col] * in[col];
        }
        out[row] = sum;
    }
    return out;
}

Vector rms_norm(const Config& config, const std::vector<Bfloat16>& weights, Vector x) {
    double squares = 0;
    for (const double value : x) {
        squares += value * value;
    }
    const double rms = std::sqrt(squares / static_cast<double>(x.size()) + config.norm_epsilon);
    for (std::size_t i = 0; i < x.size(); ++i) {
        x[i] *= to_float(weights[i]) / rms;
    }
    return x;
}

/// Elements i and i + head_size / 2 of each head are a point, which turns around (0, 0).
Vector rotate(const Config& config, std::size_t position, Vector x) {
    const std::size_t pairs = config.head_size / 2;
    for (std::size_t head = 0; head < x.size(); head += config.head_size) {
        for (std::size_t i = 0; i < pairs; ++i) {
            const double angle = rope_angle(config, position, i);
            const double a = x[head + i];
            const double b = x[head + i + pairs];
            x[head + i] = a * std::cos(angle) - b * std::sin(angle);
            x[head + i + pairs] = a * std::sin(angle) + b * std::cos(angle);
        }
    }
    return x;
}

Vector attend(const Config& config, const Vector& query, const std::vector<Vector>& keys,
              const std::vector<Vector>& values) {
    const std::size_t size = config.head_size;
    Vector out(query.size());
    for (std::size_t head = 0; head < config.heads; ++head) {
        const std::size_t shared = head / (config.heads / config.key_value_heads);
        Vector scores(keys.size());
        for (std::size_t t = 0; t < keys.size(); ++t) {
            for (std::size_t i = 0; i < size; ++i) {
                scores[t] += query[head * size + i] * keys[t][shared * size + i];
            }
            scores[t] /= std::sqrt(static_cast<double>(size));
        }
        const double largest = std::ranges::max(scores);
        double total = 0;
        for (double& score : scores) {
            score = std::exp(score - largest);
            total += score;
        }
        for (std::size_t t = 0; t < keys.size(); ++t) {
            for (std::size_t i = 0; i < size; ++i) {
                out[head * size + i] += scores[t] / total * values[t][shared * size + i];
            }
        }
    }
    return out;
}

Vector swiglu(const Vector& gate, Vector up) {
    for (std::size_t i = 0; i < up.size(); ++i) {
        up[i] *= gate[i] / (1 + std::exp(-gate[i]));
    }
    return up;
}

void add(Vector& x, const Vector& change) {
    for (std::size_t i = 0; i < x.size(); ++i) {
        x[i] += change[i];
    }
}

}  // namespace

Reference::Reference(const Model& model, Bits bits, std::size_t capacity)
    : Transformer{model.config, capacity},
      embeddings_{to_floats(model.embeddings, bits)},
      final_norm_{model.final_norm} {
    for (const Layer& layer : model.layers) {
        layers_.push_back({layer.attention_norm, layer.feed_forward_norm,
                           to_floats(layer.query, bits), to_floats(layer.key, bits),
                           to_floats(layer.value, bits), to_floats(layer.output, bits),
                           to_floats(layer.gate, bits), to_floats(layer.up, bits),
                           to_floats(layer.down, bits)});
    }
}

void Reference::forward(std::span<const Token> tokens, std::size_t position) {
    const Config& c = config();
    for (const Token token : tokens) {
        const float* row = &embeddings_[token * c.width];
        x_.assign(row, row + c.width);
        for (LayerData& layer : layers_) {
            layer.keys.resize(position + 1);
            layer.values.resize(position + 1);

            Vector normed = rms_norm(c, layer.attention_norm, x_);
            const Vector query = rotate(c, position, multiply(layer.query, normed));
            layer.keys[position] = rotate(c, position, multiply(layer.key, normed));
            layer.values[position] = multiply(layer.value, normed);
            add(x_, multiply(layer.output, attend(c, query, layer.keys, layer.values)));

            normed = rms_norm(c, layer.feed_forward_norm, x_);
            const Vector inner = swiglu(multiply(layer.gate, normed), multiply(layer.up, normed));
            add(x_, multiply(layer.down, inner));
        }
        ++position;
    }
}

std::vector<double> Reference::exact_logits() const {
    return multiply(embeddings_, rms_norm(config(), final_norm_, x_));
}

std::vector<float> Reference::logits() {
    std::vector<float> rounded;
    for (const double logit : exact_logits()) {
        rounded.push_back(static_cast<float>(logit));
    }
    return rounded;
}

Token Reference::best_token() {
    const Vector scores = exact_logits();
    return static_cast<Token>(std::ranges::max_element(scores) - scores.begin());
}

}  // namespace language_model
