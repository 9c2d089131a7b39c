// A neural network that lives on the device, with a short host function for each kernel.
#pragma once

#include <steps/lab.hpp>

#include "internal/launch.hpp"
#include "problem.hpp"

namespace neural_picture {

/// The arrays of a network, as buffers on a device or as their copies on the host.
template <class Array>
struct Arrays {
    struct Layer {
        Array weights;
        Array gradients;      ///< Of the loss, one for each weight.
        Array means;          ///< Adam's running average of each gradient,
        Array squares;        ///< and of its square.
        Array out;            ///< A row of outputs for each pixel of the batch.
        Array out_gradients;  ///< Of the loss, one for each neuron's sum for each pixel.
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
        for (const auto& [weights, gradients, means, squares, out, out_gradients] : layers) {
            copy.layers.push_back({convert(weights), convert(gradients), convert(means),
                                   convert(squares), convert(out), convert(out_gradients)});
        }
        return copy;
    }
};

using Snapshot = Arrays<Floats>;

/// The arrays before training: random weights, averages of 0, and poison in the rest.
Snapshot starting_arrays(const Problem& problem);

/// The bytes of the buffers that grow with the picture or the batch.
std::vector<std::uint64_t> buffer_bytes(std::size_t pixels, Sizes sizes);

/// The learning rate at `step` of `steps`, counting from 0.
float learning_rate(std::size_t step, std::size_t steps);

/// A built kernel, which is launched as its exercise launches it: in one dimension.
class Stage {
public:
    Stage(const steps::Lab& lab, const steps::KernelFile& file, const char* name,
          std::size_t usual_group = 64);

    /// The usual size, or less on a device that cannot take that. The kernel knows it as GROUP.
    std::size_t group() const { return group_; }

    /// Enqueues at least `items` work-items. Each size_t among the arguments is passed as a uint.
    template <class... Arguments>
    cl::Event launch(std::size_t items, const Arguments&... arguments) {
        return steps::launch(queue_, kernel_, {steps::round_up(items, group_)}, {group_},
                             narrow(arguments)...);
    }

private:
    static cl_uint narrow(std::size_t size) { return static_cast<cl_uint>(size); }
    static float narrow(float number) { return number; }
    static cl::Buffer narrow(const cl::Buffer& buffer) { return buffer; }

    cl::CommandQueue queue_;
    cl::Kernel kernel_;
    std::size_t group_;
};

class Network {
public:
    /// Builds the kernels, and computes the table of waves.
    Network(const steps::Lab& lab, const Problem& problem);
    Network(const Network&) = delete;  // A copy would train the same buffers.
    Network& operator=(const Network&) = delete;

    /// Enqueues one training step, on the batch that starts at row `first`.
    void train(std::size_t first, float rate);

    /// Runs every pixel through the network, and returns a colour for each row.
    Floats paint();

    // The parts of a training step. Each enqueues the kernel of its name, and does not wait.
    void take_batch(std::size_t first);
    cl::Event dense_layer(std::size_t layer);
    void colour_gradients(std::size_t first);
    void transpose_weights(std::size_t layer);
    void pass_back(std::size_t layer);
    void weight_slopes(std::size_t layer);
    void column_sums(std::size_t layer);
    void adam_step(std::size_t layer, float rate);

    const Arrays<cl::Buffer>& arrays() const { return arrays_; }
    const cl::Buffer& transposed_weights() const { return transposed_; }

    Snapshot download() const;
    std::vector<cl_half> download_waves() const { return download_waves(0, pixels_); }
    std::vector<cl_half> download_waves(std::size_t first, std::size_t rows) const;

private:
    void make_waves(const Problem& problem);

    steps::Lab lab_;
    Sizes sizes_;
    std::size_t pixels_;
    Arrays<cl::Buffer> arrays_;
    cl::Buffer waves_, colours_, transposed_, partial_sums_;
    Stage take_batch_, dense_layer_, colour_gradients_, transpose_weights_, pass_back_,
        weight_slopes_, column_sums_, adam_step_;
};

}  // namespace neural_picture
