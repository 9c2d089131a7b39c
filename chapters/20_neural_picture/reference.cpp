#include "reference.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <CL/cl_half.h>
#include <fmt/format.h>

namespace neural_picture {
namespace {

using Doubles = std::vector<double>;
using Weights = std::array<Doubles, layer_count>;

/// Twice what rounding to a half may do to a wave, and as much again for a fast wave's angle.
constexpr steps::Tolerance wave_tolerance{.absolute = 1e-3};

Doubles widen(const Floats& values) {
    return {values.begin(), values.end()};
}

Doubles transpose(const Doubles& matrix, std::size_t rows, std::size_t cols) {
    Doubles result(rows * cols);
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i % cols * rows + i / cols] = matrix[i];
    }
    return result;
}

/// Gives each row one more value, a 1. The bias is then just the weight of that input.
Doubles with_ones(const Doubles& matrix, std::size_t cols) {
    Doubles result(matrix.size() / cols * (cols + 1), 1.0);
    for (std::size_t i = 0; i < matrix.size(); ++i) {
        result[i + i / cols] = matrix[i];
    }
    return result;
}

/// `a` has `inner` columns, and `b` has `inner` rows.
Doubles product(const Doubles& a, const Doubles& b, std::size_t inner) {
    const std::size_t cols = b.size() / inner;
    Doubles c(a.size() / inner * cols);
    for (std::size_t i = 0; i < a.size(); ++i) {
        const double* from = &b[i % inner * cols];
        double* to = &c[i / inner * cols];
        std::transform(from, from + cols, to, to,
                       [factor = a[i]](double value, double sum) { return sum + factor * value; });
    }
    return c;
}

double longest_row(const Doubles& matrix, std::size_t cols) {
    Doubles squares(matrix.size() / cols);
    for (std::size_t i = 0; i < matrix.size(); ++i) {
        squares[i / cols] += matrix[i] * matrix[i];
    }
    return std::sqrt(*std::max_element(squares.begin(), squares.end()));
}

/// Terms may cancel, so the error of a product follows the lengths of a's rows and b's columns.
steps::Tolerance product_tolerance(const Doubles& a, const Doubles& b, std::size_t inner,
                                   std::size_t roundings) {
    const double terms =
        longest_row(a, inner) * longest_row(transpose(b, inner, b.size() / inner), inner);
    return {.absolute = steps::rounding_error(roundings) * terms + 1e-30};
}

Doubles layer_on_cpu(const Doubles& in, const Doubles& weights, Sizes sizes, std::size_t layer) {
    Doubles out = product(with_ones(in, sizes.neurons), weights, sizes.neurons + 1);
    if (layer + 1 < layer_count) {
        std::replace_if(
            out.begin(), out.end(), [](double sum) { return sum < 0; }, 0.0);
    }
    return out;
}

Doubles network_on_cpu(Doubles values, const Weights& weights, Sizes sizes) {
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        values = layer_on_cpu(values, weights[layer], sizes, layer);
    }
    return values;
}

Weights weights_of(const Snapshot& snapshot) {
    Weights weights;
    std::transform(snapshot.layers.begin(), snapshot.layers.end(), weights.begin(),
                   [](const auto& layer) { return widen(layer.weights); });
    return weights;
}

Doubles waves_on_cpu(const Problem& problem, std::size_t first, std::size_t rows) {
    Doubles waves;
    for (std::size_t row = first; row < first + rows; ++row) {
        const double x = problem.places[row % problem.pixels() * 2];
        const double y = problem.places[row % problem.pixels() * 2 + 1];
        for (std::size_t i = 0; i < problem.frequencies.size(); i += 2) {
            const double angle =
                std::numbers::pi * (x * problem.frequencies[i] + y * problem.frequencies[i + 1]);
            waves.insert(waves.end(), {std::sin(angle), std::cos(angle)});
        }
    }
    return waves;
}

Floats from_halves(const std::vector<cl_half>& halves) {
    Floats values(halves.size());
    std::transform(halves.begin(), halves.end(), values.begin(), cl_half_to_float);
    return values;
}

/// The painted colours minus the true ones.
Doubles errors(const Problem& problem, std::size_t first, Doubles painted) {
    for (std::size_t i = 0; i < painted.size(); ++i) {
        painted[i] -= problem.colours[(first * channels + i) % problem.colours.size()];
    }
    return painted;
}

template <class CheckLayer>
steps::Check check_layers(std::size_t from, CheckLayer check_layer) {
    for (std::size_t layer = from; layer < layer_count; ++layer) {
        if (const steps::Check check = check_layer(layer); !check.passed) {
            return {false, fmt::format("in layer {}, {}", layer, check.detail)};
        }
    }
    return {true, fmt::format("all values of {} layers match", layer_count - from)};
}

steps::Check check_batch(const Problem& problem, const Record& record) {
    return steps::compare(record.after.batch,
                          waves_on_cpu(problem, record.first, problem.sizes.batch), wave_tolerance,
                          problem.sizes.neurons);
}

steps::Check check_forward(const Problem& problem, const Record& record) {
    const Sizes sizes = problem.sizes;
    return check_layers(0, [&](std::size_t layer) {
        const Doubles in = widen(record.after.input_of(layer));
        const Doubles weights = widen(record.before.layers[layer].weights);
        const std::size_t inner = sizes.neurons + 1;
        return steps::compare(
            record.after.layers[layer].out, layer_on_cpu(in, weights, sizes, layer),
            product_tolerance(with_ones(in, sizes.neurons), weights, inner, inner + 1),
            sizes.outputs(layer));
    });
}

steps::Check check_colour_gradients(const Problem& problem, const Record& record) {
    Doubles gradients = errors(problem, record.first, widen(record.after.layers.back().out));
    for (double& value : gradients) {
        value /= static_cast<double>(problem.sizes.batch);
    }
    return steps::compare(record.after.layers.back().out_gradients, gradients,
                          {steps::rounding_error(4), 1e-30}, channels);
}

steps::Check check_pass_back(const Problem& problem, const Record& record) {
    return check_layers(1, [&](std::size_t layer) {
        const std::size_t inputs = problem.sizes.neurons;
        const std::size_t outputs = problem.sizes.outputs(layer);
        const Doubles gradients = widen(record.after.layers[layer].out_gradients);
        const Doubles back = transpose(widen(record.before.layers[layer].weights), inputs, outputs);
        Doubles expected = product(gradients, back, outputs);
        for (std::size_t i = 0; i < expected.size(); ++i) {
            expected[i] = record.after.input_of(layer)[i] > 0 ? expected[i] : 0;
        }
        return steps::compare(record.after.layers[layer - 1].out_gradients, expected,
                              product_tolerance(gradients, back, outputs, outputs + 1), inputs);
    });
}

steps::Check check_gradients(const Problem& problem, const Record& record) {
    const std::size_t neurons = problem.sizes.neurons;
    const std::size_t rows = problem.sizes.batch;
    // A sum over a slice, and then one over the slices.
    const auto roundings = static_cast<std::size_t>(3 * std::sqrt(static_cast<double>(rows)) + 4);
    return check_layers(0, [&](std::size_t layer) {
        const Doubles in =
            transpose(with_ones(widen(record.after.input_of(layer)), neurons), rows, neurons + 1);
        const Doubles gradients = widen(record.after.layers[layer].out_gradients);
        return steps::compare(record.after.layers[layer].gradients, product(in, gradients, rows),
                              product_tolerance(in, gradients, rows, roundings),
                              problem.sizes.outputs(layer));
    });
}

steps::Check check_adam(const Problem& problem, const Record& record) {
    return check_layers(0, [&](std::size_t layer) {
        const auto& before = record.before.layers[layer];
        const auto& after = record.after.layers[layer];
        // Each average is scaled to a size near 1, so that one tolerance suits all three.
        Floats got;
        Doubles expected;
        for (std::size_t i = 0; i < problem.sizes.weights(layer); ++i) {
            const double gradient = after.gradients[i];
            const double mean = 0.9 * before.means[i] + 0.1 * gradient;
            const double square = 0.99 * before.squares[i] + 0.01 * gradient * gradient;
            const double size = std::sqrt(square) + 1e-8;
            expected.insert(expected.end(), {before.weights[i] - record.rate * mean / size,
                                             mean / size, square / (size * size)});
            got.insert(got.end(), {after.weights[i], static_cast<float>(after.means[i] / size),
                                   static_cast<float>(after.squares[i] / (size * size))});
        }
        return steps::compare(got, expected, {1e-5, 1e-5}, 3);
    });
}

}  // namespace

std::vector<StepCheck> step_checks() {
    return {{"take_batch", check_batch},
            {"dense_layer", check_forward},
            {"colour_gradients", check_colour_gradients},
            {"pass_back", check_pass_back},
            {"weight_slopes and column_sums", check_gradients},
            {"adam_step", check_adam}};
}

steps::Check check_step(const Problem& problem, const Record& record) {
    for (const StepCheck& part : step_checks()) {
        if (const steps::Check check = part.check(problem, record); !check.passed) {
            return {false, fmt::format("the work of {}: {}", part.name, check.detail)};
        }
    }
    return {true, "every part of a training step matches"};
}

steps::Check check_waves(const Problem& problem, const Network& network) {
    constexpr std::size_t block = 16'384;
    const std::size_t pixels = problem.pixels();
    for (std::size_t first = 0; first < pixels; first += block) {
        const std::size_t rows = std::min(block, pixels - first);
        steps::Check check = steps::compare(from_halves(network.download_waves(first, rows)),
                                            waves_on_cpu(problem, first, rows), wave_tolerance,
                                            problem.sizes.neurons);
        if (!check.passed) {
            if (rows < pixels) {
                check.detail =
                    fmt::format("in the block that starts at row {}, {}", first, check.detail);
            }
            return check;
        }
    }
    return {true, fmt::format("all {} values match", pixels * problem.sizes.neurons)};
}

steps::Check check_painting(const Problem& problem, Network& network) {
    const std::size_t rows = std::min<std::size_t>(problem.pixels(), 4096);
    const Floats waves = from_halves(network.download_waves(0, rows));
    Floats painted = network.paint();
    painted.resize(rows * channels);
    return steps::compare(
        painted, network_on_cpu(widen(waves), weights_of(network.download()), problem.sizes),
        {.absolute = 1e-3}, channels);  // A quarter of one of a channel's 255 levels.
}

double measure_gradient(const Problem& problem, const Record& record, std::size_t layer,
                        std::size_t weight) {
    // [begin differences]
    const auto loss_with = [&](double change) {
        Weights weights = weights_of(record.before);
        weights[layer][weight] += change;
        const Doubles painted = network_on_cpu(widen(record.after.batch), weights, problem.sizes);
        double loss = 0;
        for (const double error : errors(problem, record.first, painted)) {
            loss += error * error / 2;
        }
        return loss / static_cast<double>(problem.sizes.batch);
    };
    constexpr double h = 1e-8;
    return (loss_with(h) - loss_with(-h)) / (2 * h);
    // [end differences]
}

}  // namespace neural_picture
