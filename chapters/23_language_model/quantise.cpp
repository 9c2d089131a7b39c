#include "quantise.hpp"

#include <algorithm>
#include <cmath>

namespace language_model {

// [begin quantise]
QuantisedMatrix quantise(const Matrix& matrix) {
    QuantisedMatrix result{matrix.rows, matrix.cols};
    result.weights.resize(matrix.weights.size());
    for (std::size_t first = 0; first < matrix.weights.size(); first += block_size) {
        float largest = 0;
        for (std::size_t i = first; i < first + block_size; ++i) {
            largest = std::max(largest, std::abs(to_float(matrix.weights[i])));
        }
        result.scales.push_back(to_bfloat16(largest / 127));

        // Divide by the scale as it is stored, since the kernel multiplies by that one.
        const float scale = to_float(result.scales.back());
        for (std::size_t i = first; i < first + block_size && scale > 0; ++i) {
            const float steps = std::clamp(to_float(matrix.weights[i]) / scale, -127.0F, 127.0F);
            result.weights[i] = static_cast<std::int8_t>(std::rint(steps));
        }
    }
    return result;
}
// [end quantise]

std::vector<float> to_floats(const Matrix& matrix, Bits bits) {
    std::vector<float> values(matrix.weights.size());
    if (bits == Bits::sixteen) {
        std::ranges::transform(matrix.weights, values.begin(), to_float);
        return values;
    }
    const QuantisedMatrix small = quantise(matrix);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = static_cast<float>(small.weights[i]) * to_float(small.scales[i / block_size]);
    }
    return values;
}

}  // namespace language_model
