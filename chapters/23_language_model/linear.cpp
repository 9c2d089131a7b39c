#include "linear.hpp"

#include <algorithm>
#include <bit>

#include <steps/device.hpp>

#include "embedded_kernels.hpp"

namespace language_model {

DeviceMatrix upload(const steps::Lab& lab, const Matrix& matrix, Bits bits) {
    if (bits == Bits::sixteen) {
        return {matrix.rows, matrix.cols, lab.upload(matrix.weights, "weights"), {}};
    }
    const QuantisedMatrix small = quantise(matrix);
    return {matrix.rows, matrix.cols, lab.upload(small.weights, "weights"),
            lab.upload(small.scales, "scales")};
}

std::size_t row_group(const cl::Device& device, std::size_t cols) {
    // A CPU runs a group's work-items one after another, so a tree would only add to its work.
    if (steps::is_cpu(device) && !steps::is_simulator(device)) {
        return 1;
    }
    return std::min<std::size_t>(32, std::bit_floor(cols / 16));
}

Linear::Linear(const steps::Lab& lab, Bits bits, std::size_t cols)
    : bits_{bits},
      one_token_{lab, bits == Bits::sixteen ? kernels::linear : kernels::linear_8,
                 bits == Bits::sixteen ? "linear" : "linear_8", row_group(lab.device, cols)},
      many_tokens_{lab, kernels::linear_batch, "linear_batch", 64,
                   bits == Bits::sixteen ? "" : " -D EIGHT_BITS"} {}

void Linear::operator()(const DeviceMatrix& matrix, const cl::Buffer& in, const cl::Buffer& out,
                        std::size_t tokens, Store store) {
    const bool add = store == Store::add;
    const std::size_t pieces = matrix.cols / (bits_ == Bits::sixteen ? 16 : block_size);
    const auto launch = [&](const auto&... weights) {
        if (tokens == 1) {  // A work-group for each row.
            one_token_.launch_groups(matrix.rows, weights..., in, out, pieces, add);
        } else {  // A work-item for each patch of 4 rows and 4 tokens.
            many_tokens_.launch_items(matrix.rows / 4 * steps::divide_up(tokens, 4), weights..., in,
                                      out, matrix.rows, matrix.cols / 8, tokens, add);
        }
    };
    if (bits_ == Bits::sixteen) {
        launch(matrix.weights);
    } else {
        launch(matrix.weights, matrix.scales);
    }
}

}  // namespace language_model
