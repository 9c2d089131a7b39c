// A neural network that lives on the device.
#pragma once

#include "problem.hpp"
#include "stage.hpp"

namespace neural_picture {

/// The arrays of a network, as buffers on a device or as their copies on the host.
template <class Array>
struct Arrays {
    struct Layer {
        Array weights;
        Array slopes;   ///< Of the loss, one for each weight.
        Array means;    ///< Adam's running average of each slope,
        Array squares;  ///< and of its square.
        Array out;      ///< A row of outputs for each pixel of the batch.
        Array blame;    ///< The slope of the loss for each of those.
    };

    Array batch;  ///< A row of waves for each pixel of the batch.
    std::vector<Layer> layers;

    const Array& input_of(std::size_t layer) const {
        return layer == 0 ? batch : layers[layer - 1].out;
    }

    /// The same arrays, each passed through `convert`.
    template <class Convert>
    auto converted(Convert convert) const {
        Arrays<decltype(convert(batch))> copy{convert(batch), {}};
        for (const auto& [weights, slopes, means, squares, out, blame] : layers) {
            copy.layers.push_back({convert(weights), convert(slopes), convert(means),
                                   convert(squares), convert(out), convert(blame)});
        }
        return copy;
    }
};

using Snapshot = Arrays<Floats>;

/// The arrays before the first step: random weights, averages of 0, and poison in the rest.
Snapshot starting_arrays(const Problem& problem);

/// The bytes of the buffers that grow with the picture or the batch.
std::vector<std::uint64_t> buffer_bytes(std::size_t pixels, Sizes sizes);

/// The learning rate at `step` of `steps`, counting from 0.
float learning_rate(std::size_t step, std::size_t steps);

class Network {
public:
    /// Builds the stages, and computes the table of waves.
    Network(const steps::Lab& lab, const Problem& problem);
    virtual ~Network() = default;
    Network(const Network&) = delete;
    Network& operator=(const Network&) = delete;

    /// Enqueues one step of training, on the batch that starts at row `first`.
    void train(std::size_t first, float rate);

    /// Enqueues one layer of the forward pass, and returns an event for each kernel.
    virtual std::vector<cl::Event> forward(std::size_t layer);

    /// Runs every pixel through the network, and returns a colour for each row.
    Floats paint();

    Snapshot download() const;
    std::vector<cl_half> download_waves() const { return download_waves(0, pixels_); }
    std::vector<cl_half> download_waves(std::size_t first, std::size_t rows) const;

protected:
    /// Enqueues the step from this layer's blame to that of the layer before, by `transposed_`.
    virtual void pass_back(std::size_t layer);

    steps::Lab lab_;
    Sizes sizes_;
    Arrays<cl::Buffer> arrays_;
    cl::Buffer transposed_;

private:
    void predict(std::size_t first);
    void find_slopes(std::size_t layer);

    std::size_t pixels_;
    std::size_t slice_rows_;
    cl::Buffer waves_, colours_, shares_;
    Stage take_batch_, dense_layer_, colour_blame_, transpose_weights_, pass_back_, weight_slopes_,
        column_sums_, adam_step_;
};

}  // namespace neural_picture
