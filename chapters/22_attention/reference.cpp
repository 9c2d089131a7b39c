#include "reference.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include <fmt/format.h>

namespace attention {
namespace {

void softmax_in_place(std::vector<double>& scores) {
    const double largest = *std::max_element(scores.begin(), scores.end());
    double total = 0;
    for (double& score : scores) {
        score = std::exp(score - largest);
        total += score;
    }
    for (double& score : scores) {
        score /= total;
    }
}

double dot(const float* a, const float* b, std::size_t count) {
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        sum += static_cast<double>(a[i]) * b[i];
    }
    return sum;
}

/// The output for one token of one head. `row` is `head * tokens + token`.
std::vector<double> attend(const Shape& shape, const Inputs& inputs, std::size_t row) {
    const std::size_t size = shape.head_size;
    const std::size_t token = row % shape.tokens;
    const float* query = &inputs.queries[row * size];
    const float* keys = &inputs.keys[(row - token) * size];  // Those of this head.
    const float* values = &inputs.values[(row - token) * size];

    std::vector<double> scores(token + 1);  // For the earlier tokens, and for this one.
    for (std::size_t other = 0; other <= token; ++other) {
        scores[other] = dot(query, keys + other * size, size) / std::sqrt(size);
    }
    softmax_in_place(scores);

    std::vector<double> out(size);
    for (std::size_t other = 0; other <= token; ++other) {
        for (std::size_t d = 0; d < size; ++d) {
            out[d] += scores[other] * values[other * size + d];
        }
    }
    return out;
}

}  // namespace

std::vector<double> reference_softmax(const std::vector<float>& scores, std::size_t cols) {
    std::vector<double> result;
    for (std::size_t start = 0; start < scores.size(); start += cols) {
        std::vector<double> row(&scores[start], &scores[start] + cols);
        softmax_in_place(row);
        result.insert(result.end(), row.begin(), row.end());
    }
    return result;
}

std::vector<double> reference_rms_norm(const std::vector<float>& in,
                                       const std::vector<float>& gains) {
    const std::size_t cols = gains.size();
    std::vector<double> out(in.size());
    for (std::size_t start = 0; start < in.size(); start += cols) {
        const double mean_square = dot(&in[start], &in[start], cols) / static_cast<double>(cols);
        for (std::size_t col = 0; col < cols; ++col) {
            out[start + col] = in[start + col] / std::sqrt(mean_square + epsilon) * gains[col];
        }
    }
    return out;
}

Inputs random_inputs(steps::Random& random, const Shape& shape) {
    const std::size_t count = shape.count();
    return {.queries = random.floats(count, -4, 4),
            .keys = random.floats(count, -1, 1),
            .values = random.floats(count, -1, 1)};
}

steps::Tolerance tolerance(const Shape& shape) {
    // The relative part is for the softmax's total. The absolute part is for the error of the
    // scores, and for values that cancel each other.
    return {.relative = steps::rounding_error(shape.tokens), .absolute = 2e-5};
}

Reference::Reference(const Shape& shape, const Inputs& inputs) : shape_{shape} {
    constexpr double quick_operations = 4e8;
    const std::size_t rows = shape.heads * shape.tokens;
    const double affordable = static_cast<double>(rows) * quick_operations / shape.operations();
    const auto sample = std::min(rows, static_cast<std::size_t>(std::max(affordable, 16.0)));
    for (std::uint64_t i = 1; i <= sample; ++i) {
        rows_.push_back(i * rows / sample - 1);
        const std::vector<double> out = attend(shape, inputs, rows_.back());
        expected_.insert(expected_.end(), out.begin(), out.end());
    }
}

steps::Check Reference::compare(const std::vector<float>& out) const {
    const std::size_t size = shape_.head_size;
    if (expected_.size() == shape_.count() || out.size() != shape_.count()) {
        return steps::compare(out, expected_, tolerance(shape_), size);
    }
    std::vector<float> sample;
    for (const std::size_t row : rows_) {
        sample.insert(sample.end(), &out[row * size], &out[row * size] + size);
    }
    const steps::Check check = steps::compare(sample, expected_, tolerance(shape_), size);
    return {check.passed, fmt::format("in a sample of {} rows, {}", rows_.size(), check.detail)};
}

Lookup random_lookup(steps::Random& random, const Shape& shape) {
    const std::size_t count = shape.count();
    const std::size_t size = shape.head_size;
    Lookup lookup{.inputs = {.queries = std::vector<float>(count),
                             .keys = std::vector<float>(count),
                             .values = random.floats(count, -1, 1)},
                  .expected = std::vector<double>(count)};
    auto& [queries, keys, values] = lookup.inputs;

    // A key holds the bits of its token's number, as -1 and 1. A query holds those of the token
    // that it looks for, times 2048. A head that is too small for all the bits has equal keys, and
    // those get equal values.
    const std::size_t bits = std::min<std::size_t>(size, std::bit_width(shape.tokens));
    const std::size_t different_keys = std::size_t{1} << bits;
    const auto choices = random.integers<std::size_t>(count / size, 0, steps::max_elements);
    for (std::size_t row = 0; row < choices.size(); ++row) {
        const std::size_t token = row % shape.tokens;
        const std::size_t wanted = choices[row] % (token + 1);
        for (std::size_t d = 0; d < bits; ++d) {
            keys[row * size + d] = (token >> d) % 2 == 1 ? 1.0F : -1.0F;
            queries[row * size + d] = (wanted >> d) % 2 == 1 ? 2048.0F : -2048.0F;
        }
        if (token >= different_keys) {
            std::copy_n(&values[(row - different_keys) * size], size, &values[row * size]);
        }
        std::copy_n(&values[(row - token + wanted) * size], size, &lookup.expected[row * size]);
    }
    return lookup;
}

}  // namespace attention
