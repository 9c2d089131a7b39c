#include "packing.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>

namespace language_model::tuned {
namespace {

/// Half of a panel: some consecutive rows of a matrix.
struct Rows {
    const Matrix* matrix;
    std::size_t first;
};

/// Appends element `col` of each row to `out`, as widen() in panels.cl expects them.
std::uint32_t* append_column(const std::vector<Bfloat16>& numbers, std::size_t col,
                             std::size_t lanes, std::uint32_t* out) {
    const std::size_t cols = numbers.size() / (2 * lanes);
    for (std::size_t row = 0; row < lanes; ++row) {
        *out++ = numbers[row * cols + col] | std::uint32_t{numbers[(lanes + row) * cols + col]}
                                                 << 16U;
    }
    return out;
}

/// Appends the Blocks of one panel to `out`, and returns their end.
std::uint32_t* append_panel(const Matrix& panel, Bits bits, std::uint32_t* out) {
    const std::size_t rows = panel.rows;
    const std::size_t cols = panel.cols;
    if (bits == Bits::sixteen) {
        for (std::size_t col = 0; col < cols; ++col) {
            out = append_column(panel.weights, col, rows / 2, out);
        }
        return out;
    }
    const QuantisedMatrix small = quantise(panel);
    const std::int8_t* weights = small.weights.data();
    const std::size_t words_in_column = rows / 4;
    for (std::size_t col = 0; col < cols; ++col, out += words_in_column) {
        if (col % block_size == 0) {
            out = append_column(small.scales, col / block_size, rows / 2, out);
        }
        for (std::size_t row = 0; row < rows; ++row) {
            std::memcpy(reinterpret_cast<char*>(out) + row, weights + row * cols + col, 1);
        }
    }
    return out;
}

class Packer {
public:
    Packer(const steps::Lab& lab, Bits bits, std::size_t lanes)
        : lab_{lab}, bits_{bits}, lanes_{lanes} {}

    cl::Buffer in_order(const Matrix& matrix) const {
        std::vector<Rows> halves;
        for (std::size_t row = 0; row < steps::round_up(matrix.rows, 2 * lanes_); row += lanes_) {
            halves.push_back({&matrix, row});
        }
        return upload(halves);
    }

    /// Each panel has rows of the gate, and the same rows of the up matrix.
    cl::Buffer gate_and_up(const Layer& layer) const {
        std::vector<Rows> halves;
        for (std::size_t row = 0; row < layer.gate.rows; row += lanes_) {
            halves.insert(halves.end(), {{&layer.gate, row}, {&layer.up, row}});
        }
        return upload(halves);
    }

    /// Each panel has rows of the first half of a head, and the same rows of its second half.
    cl::Buffer query_key_value(const Layer& layer, std::size_t head_size) const {
        std::vector<Rows> halves;
        for (const Matrix* matrix : {&layer.query, &layer.key, &layer.value}) {
            for (std::size_t head = 0; head < matrix->rows; head += head_size) {
                for (std::size_t row = head; row < head + head_size / 2; row += lanes_) {
                    halves.insert(halves.end(), {{matrix, row}, {matrix, row + head_size / 2}});
                }
            }
        }
        return upload(halves);
    }

    cl::Buffer norm(const std::vector<Bfloat16>& weights) const {
        std::vector<float> floats(weights.size());
        std::ranges::transform(weights, floats.begin(), to_float);
        return lab_.upload(floats, "norm");
    }

private:
    /// Each two of `halves` make a panel.
    cl::Buffer upload(const std::vector<Rows>& halves) const {
        const std::size_t cols = halves.front().matrix->cols;
        const std::size_t blocks = halves.size() * lanes_ * cols / block_size;
        const std::size_t bytes =
            blocks * (bits_ == Bits::sixteen ? 2 * block_size : block_size + 2);
        cl::Buffer buffer = lab_.allocate<std::uint32_t>(bytes / sizeof(std::uint32_t), "matrix");
        void* mapped =
            lab_.queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, bytes);
        auto* out = static_cast<std::uint32_t*>(mapped);
        Matrix panel{2 * lanes_, cols};
        for (std::size_t i = 0; i < halves.size(); i += 2) {
            panel.weights.clear();
            for (const auto& [matrix, first] : std::span{halves}.subspan(i, 2)) {
                const auto row = [&, &source = *matrix](std::size_t number) {
                    return source.weights.data() + std::min(number, source.rows) * cols;
                };
                panel.weights.insert(panel.weights.end(), row(first), row(first + lanes_));
            }
            panel.weights.resize(panel.rows * cols);
            out = append_panel(panel, bits_, out);
        }
        lab_.queue.enqueueUnmapMemObject(buffer, mapped);
        return buffer;
    }

    const steps::Lab& lab_;
    Bits bits_;
    std::size_t lanes_;
};

}  // namespace

PackedModel pack(const steps::Lab& lab, const Model& model, Bits bits, std::size_t lanes) {
    const Packer packer{lab, bits, lanes};
    PackedModel packed{packer.in_order(model.embeddings), {}, packer.norm(model.final_norm)};
    for (const Layer& layer : model.layers) {
        packed.layers.push_back({packer.norm(layer.attention_norm),
                                 packer.query_key_value(layer, model.config.head_size),
                                 packer.in_order(layer.output),
                                 packer.norm(layer.feed_forward_norm), packer.gate_and_up(layer),
                                 packer.in_order(layer.down)});
    }
    return packed;
}

cl::Buffer upload_turns(const steps::Lab& lab, const Config& config, std::size_t positions,
                        std::size_t lanes) {
    std::vector<float> turns(positions * config.head_size);
    for (std::size_t position = 0; position < positions; ++position) {
        for (std::size_t pair = 0; pair < config.head_size / 2; ++pair) {
            const double angle = rope_angle(config, position, pair);
            const std::size_t at = position * config.head_size + pair / lanes * lanes + pair;
            turns[at] = static_cast<float>(std::cos(angle));
            turns[at + lanes] = static_cast<float>(std::sin(angle));
        }
    }
    return lab.upload(turns, "turns");
}

}  // namespace language_model::tuned
