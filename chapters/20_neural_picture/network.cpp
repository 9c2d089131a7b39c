#include "network.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include <steps/device.hpp>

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

std::size_t slice_count(std::size_t batch) {
    return divide_up(batch, rows_in_slice(batch));
}

std::size_t partial_sum_count(Sizes sizes) {
    return slice_count(sizes.batch) * sizes.weights(0);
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
    bytes.insert(bytes.end(),
                 {steps::element_count(pixels, sizes.neurons) * sizeof(cl_half),
                  pixels * sizeof(cl_float4), partial_sum_count(sizes) * sizeof(float)});
    return bytes;
}

float learning_rate(std::size_t step, std::size_t steps) {
    const auto done = static_cast<double>(step);
    // Adam's two averages start at 0, so at first each is too small by a known factor.
    const double correction =
        std::sqrt(1 - std::pow(0.99, done + 1)) / (1 - std::pow(0.9, done + 1));
    return static_cast<float>(0.02 * (1 - done / static_cast<double>(steps)) * correction);
}

Stage::Stage(const steps::Lab& lab, const steps::KernelFile& file, const char* name,
             std::size_t usual_group)
    : queue_{lab.queue},
      kernel_{lab.build({file}), name},
      group_{steps::group_size(kernel_, lab.device, usual_group)} {
    if (group_ < usual_group) {
        kernel_ = {lab.build({file}, "-D GROUP=" + std::to_string(group_)), name};
    }
}

Network::Network(const steps::Lab& lab, const Problem& problem)
    : lab_{lab},
      sizes_{problem.sizes},
      pixels_{problem.pixels()},
      arrays_{starting_arrays(problem).converted(
          [&](const Floats& values) { return lab.upload(values, "a layer's array"); })},
      waves_{lab.output<cl_half>(pixels_ * sizes_.neurons, "waves")},
      colours_{lab.upload(problem.colours, "colours")},
      transposed_{lab.output<float>(sizes_.neurons * sizes_.neurons, "transposed")},
      partial_sums_{lab.output<float>(partial_sum_count(sizes_), "partial_sums")},
      take_batch_{lab, kernels::take_batch, "take_batch"},
      dense_layer_{lab, kernels::dense_layer, "dense_layer"},
      colour_gradients_{lab, kernels::colour_gradients, "colour_gradients"},
      transpose_weights_{lab, kernels::transpose_weights, "transpose_weights"},
      pass_back_{lab, kernels::pass_back, "pass_back"},
      // In a large group, the work-items of one slice find each other's reads in the cache.
      weight_slopes_{lab, kernels::weight_slopes, "weight_slopes", 256},
      column_sums_{lab, kernels::column_sums, "column_sums"},
      adam_step_{lab, kernels::adam_step, "adam_step"} {
    make_waves(problem);
}

// Stage 1: a work-item for each pair of waves of each pixel.
void Network::make_waves(const Problem& problem) {
    Stage stage{lab_, kernels::make_waves, "make_waves"};
    const std::size_t pairs = sizes_.neurons / 2;
    const cl::Buffer places = lab_.upload(problem.places, "places");
    const cl::Buffer frequencies = lab_.upload(problem.frequencies, "frequencies");
    stage.launch(pixels_ * pairs, places, frequencies, waves_, pixels_, pairs);
}

// Stage 2: a work-item for each float4 of the batch.
void Network::take_batch(std::size_t first) {
    const std::size_t cols4 = sizes_.neurons / 4;
    take_batch_.launch(sizes_.batch * cols4, waves_, arrays_.batch, first, pixels_, sizes_.batch,
                       cols4);
}

// Stage 3: a work-item for each patch of the layer's outputs.
// [begin dense_layer]
cl::Event Network::dense_layer(std::size_t layer) {
    const auto& mine = arrays_.layers[layer];
    const std::size_t in_cols4 = sizes_.neurons / 4;
    const std::size_t out_cols4 = sizes_.outputs(layer) / 4;
    const std::size_t relu = layer + 1 < layer_count ? 1 : 0;
    const std::size_t patches = divide_up(sizes_.batch, patch_rows) * out_cols4;
    return dense_layer_.launch(patches, arrays_.input_of(layer), mine.weights, mine.out,
                               sizes_.batch, in_cols4, out_cols4, relu);
}
// [end dense_layer]

// A work-item for each pixel of the batch.
void Network::colour_gradients(std::size_t first) {
    const auto& last = arrays_.layers.back();
    colour_gradients_.launch(sizes_.batch, last.out, colours_, last.out_gradients, first, pixels_,
                             sizes_.batch);
}

// A work-item for each weight.
void Network::transpose_weights(std::size_t layer) {
    const std::size_t outputs = sizes_.outputs(layer);
    transpose_weights_.launch(sizes_.neurons * outputs, arrays_.layers[layer].weights, transposed_,
                              sizes_.neurons, outputs);
}

// Stage 4: a work-item for each patch of the layer's inputs.
void Network::pass_back(std::size_t layer) {
    const auto& before = arrays_.layers[layer - 1];
    const std::size_t in_cols4 = sizes_.neurons / 4;
    const std::size_t out_cols4 = sizes_.outputs(layer) / 4;
    const std::size_t patches = divide_up(sizes_.batch, patch_rows) * in_cols4;
    pass_back_.launch(patches, arrays_.layers[layer].out_gradients, transposed_, before.out,
                      before.out_gradients, sizes_.batch, in_cols4, out_cols4);
}

// Stage 5: a work-item for each patch of the weights, in each slice of the batch.
void Network::weight_slopes(std::size_t layer) {
    const std::size_t in_cols4 = sizes_.neurons / 4;
    const std::size_t out_cols4 = sizes_.outputs(layer) / 4;
    const std::size_t patches = slice_count(sizes_.batch) * in_cols4 * out_cols4;
    weight_slopes_.launch(patches, arrays_.input_of(layer), arrays_.layers[layer].out_gradients,
                          partial_sums_, sizes_.batch, in_cols4, out_cols4,
                          rows_in_slice(sizes_.batch));
}

// Stage 6: a work-group for every eight columns. Each weight has one column of partial sums.
void Network::column_sums(std::size_t layer) {
    const std::size_t cols = sizes_.weights(layer);
    const std::size_t group = column_sums_.group();
    const std::size_t across = std::min<std::size_t>(group, 8);  // ACROSS in the kernel.
    column_sums_.launch(divide_up(cols, across) * group, partial_sums_,
                        arrays_.layers[layer].gradients, slice_count(sizes_.batch), cols);
}

// Stage 7: a work-item for each weight.
void Network::adam_step(std::size_t layer, float rate) {
    const auto& mine = arrays_.layers[layer];
    const std::size_t count = sizes_.weights(layer);
    adam_step_.launch(count, mine.weights, mine.gradients, mine.means, mine.squares, count, rate);
}

// [begin train]
void Network::train(std::size_t first, float rate) {
    take_batch(first);
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        dense_layer(layer);
    }
    colour_gradients(first);
    for (std::size_t layer = layer_count; layer-- > 0;) {
        if (layer > 0) {  // The waves are never adjusted, so they need no gradients.
            transpose_weights(layer);
            pass_back(layer);
        }
        weight_slopes(layer);
        column_sums(layer);
        adam_step(layer, rate);
    }
}
// [end train]

Floats Network::paint() {
    Floats colours;
    for (std::size_t first = 0; first < pixels_; first += sizes_.batch) {
        take_batch(first);
        for (std::size_t layer = 0; layer < layer_count; ++layer) {
            dense_layer(layer);
        }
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
