#include "network.hpp"

#include <algorithm>
#include <cmath>

#include "embedded_kernels.hpp"

namespace neural_picture {
namespace {

using steps::divide_up;

constexpr std::size_t patch_rows = 4;  // PATCH_ROWS in the kernels.

/// Long slices leave weight_slopes too few work-items, and short ones give column_sums too many
/// rows. So the slices grow with the square root of the batch.
std::size_t rows_in_slice(std::size_t batch) {
    const auto root = static_cast<std::size_t>(std::sqrt(static_cast<double>(batch)));
    return std::clamp<std::size_t>(32, root / 2, root);
}

std::size_t share_count(Sizes sizes) {
    return divide_up(sizes.batch, rows_in_slice(sizes.batch)) * sizes.weights(0);
}

}  // namespace

Snapshot starting_arrays(const Problem& problem) {
    const Sizes sizes = problem.sizes;
    Snapshot start{steps::poisoned<float>(sizes.batch * sizes.neurons), {}};
    for (std::size_t i = 0; i < layer_count; ++i) {
        const Floats zeros(sizes.weights(i));
        const Floats rows = steps::poisoned<float>(sizes.batch * sizes.outputs(i));
        start.layers.push_back(
            {problem.weights[i], steps::poisoned<float>(zeros.size()), zeros, zeros, rows, rows});
    }
    return start;
}

std::vector<std::uint64_t> buffer_bytes(std::size_t pixels, Sizes sizes) {
    const std::uint64_t matrix = steps::element_count(sizes.batch, sizes.neurons) * sizeof(float);
    std::vector<std::uint64_t> bytes(2 * layer_count - 1, matrix);
    bytes.insert(bytes.end(), {steps::element_count(pixels, sizes.neurons) * sizeof(cl_half),
                               pixels * sizeof(cl_float4), share_count(sizes) * sizeof(float)});
    return bytes;
}

float learning_rate(std::size_t step, std::size_t steps) {
    const auto done = static_cast<double>(step);
    // Adam's two averages start at 0, so at first each is too small by a known factor.
    const double correction =
        std::sqrt(1 - std::pow(0.99, done + 1)) / (1 - std::pow(0.9, done + 1));
    return static_cast<float>(0.02 * (1 - done / static_cast<double>(steps)) * correction);
}

Network::Network(const steps::Lab& lab, const Problem& problem)
    : lab_{lab},
      sizes_{problem.sizes},
      arrays_{starting_arrays(problem).converted(
          [&](const Floats& values) { return lab.upload(values, "a layer's array"); })},
      transposed_{lab.output<float>(sizes_.neurons * sizes_.neurons, "transposed")},
      pixels_{problem.pixels()},
      slice_rows_{rows_in_slice(sizes_.batch)},
      waves_{lab.output<cl_half>(pixels_ * sizes_.neurons, "waves")},
      colours_{lab.upload(problem.colours, "colours")},
      shares_{lab.output<float>(share_count(sizes_), "shares")},
      take_batch_{lab, kernels::take_batch, "take_batch"},
      dense_layer_{lab, kernels::dense_layer, "dense_layer"},
      colour_blame_{lab, kernels::helpers, "colour_blame"},
      transpose_weights_{lab, kernels::helpers, "transpose_weights"},
      pass_back_{lab, kernels::pass_back, "pass_back"},
      weight_slopes_{lab, kernels::weight_slopes, "weight_slopes", 256},  // A slice shares a cache.
      column_sums_{lab, kernels::column_sums, "column_sums"},
      adam_step_{lab, kernels::adam_step, "adam_step"} {
    Stage make_waves{lab, kernels::make_waves, "make_waves"};
    const std::size_t pairs = sizes_.neurons / 2;
    const cl::Buffer places = lab.upload(problem.places, "places");
    const cl::Buffer frequencies = lab.upload(problem.frequencies, "frequencies");
    make_waves(pixels_ * pairs, places, frequencies, waves_, pixels_, pairs);
}

// [begin train]
void Network::train(std::size_t first, float rate) {
    predict(first);
    const auto& last = arrays_.layers.back();
    colour_blame_(sizes_.batch, last.out, colours_, last.blame, first, pixels_, sizes_.batch);

    for (std::size_t layer = layer_count; layer-- > 0;) {
        const auto& [weights, slopes, means, squares, out, blame] = arrays_.layers[layer];
        if (layer > 0) {  // The waves are fixed, so they need no blame.
            const std::size_t outputs = sizes_.outputs(layer);
            transpose_weights_(sizes_.neurons * outputs, weights, transposed_, sizes_.neurons,
                               outputs);
            pass_back(layer);
        }
        find_slopes(layer);
        const std::size_t count = sizes_.weights(layer);
        adam_step_(count, weights, slopes, means, squares, count, rate);
    }
}
// [end train]

void Network::predict(std::size_t first) {
    const std::size_t quads = sizes_.neurons / 4;
    take_batch_(sizes_.batch * quads, waves_, arrays_.batch, first, pixels_, sizes_.batch, quads);
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        forward(layer);
    }
}

std::vector<cl::Event> Network::forward(std::size_t layer) {
    const auto& mine = arrays_.layers[layer];
    const std::size_t out_quads = sizes_.outputs(layer) / 4;
    const std::size_t relu = layer + 1 < layer_count ? 1 : 0;
    return {dense_layer_(divide_up(sizes_.batch, patch_rows) * out_quads, arrays_.input_of(layer),
                         mine.weights, mine.out, sizes_.batch, sizes_.neurons / 4, out_quads,
                         relu)};
}

void Network::pass_back(std::size_t layer) {
    const auto& before = arrays_.layers[layer - 1];
    const std::size_t in_quads = sizes_.neurons / 4;
    pass_back_(divide_up(sizes_.batch, patch_rows) * in_quads, arrays_.layers[layer].blame,
               transposed_, before.out, before.blame, sizes_.batch, in_quads,
               sizes_.outputs(layer) / 4);
}

void Network::find_slopes(std::size_t layer) {
    const auto& mine = arrays_.layers[layer];
    const std::size_t in_quads = sizes_.neurons / 4;
    const std::size_t out_quads = sizes_.outputs(layer) / 4;
    const std::size_t slices = divide_up(sizes_.batch, slice_rows_);
    weight_slopes_(slices * in_quads * out_quads, arrays_.input_of(layer), mine.blame, shares_,
                   sizes_.batch, in_quads, out_quads, slice_rows_);

    const std::size_t cols = sizes_.weights(layer);
    const std::size_t across = std::min<std::size_t>(column_sums_.group(), 8);  // ACROSS.
    column_sums_(divide_up(cols, across) * column_sums_.group(), shares_, mine.slopes, slices,
                 cols);
}

Floats Network::paint() {
    Floats colours;
    for (std::size_t first = 0; first < pixels_; first += sizes_.batch) {
        predict(first);
        const std::size_t rows = std::min(sizes_.batch, pixels_ - first);
        const Floats part = lab_.download<float>(arrays_.layers.back().out, rows * channels);
        colours.insert(colours.end(), part.begin(), part.end());
    }
    return colours;
}

std::vector<cl_half> Network::download_waves(std::size_t first, std::size_t rows) const {
    std::vector<cl_half> waves = steps::poisoned<cl_half>(rows * sizes_.neurons);
    lab_.queue.enqueueReadBuffer(waves_, CL_TRUE, first * sizes_.neurons * sizeof(cl_half),
                                 steps::size_in_bytes(waves), waves.data());
    return waves;
}

Snapshot Network::download() const {
    return arrays_.converted([&](const cl::Buffer& array) { return lab_.download<float>(array); });
}

}  // namespace neural_picture
