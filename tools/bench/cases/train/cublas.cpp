#include "train.hpp"

#if BENCH_WITH_CUBLAS

#include "cublas_handle.hpp"
#include "cuda.hpp"
#include "passes.hpp"

namespace bench::train {
namespace {

using namespace neural_picture;

/// Network, in CUDA. cuBLAS stores column after column, so it sees each matrix transposed, and
/// each product has its factors swapped. It needs no transposed copy of the weights.
class CublasNetwork {
public:
    CublasNetwork(cublas::Handle handle, const Problem& problem, const std::vector<cl_half>& waves)
        : handle_{std::move(handle)},
          sizes_{problem.sizes},
          pixels_{static_cast<int>(problem.pixels())},
          rows_{static_cast<int>(sizes_.batch)},
          inputs_{static_cast<int>(sizes_.neurons)},
          arrays_{starting_arrays(problem).converted(
              [](const Floats& values) { return cuda::Buffer{values}; })},
          waves_{waves},
          colours_{problem.colours},
          ones_{Floats(sizes_.batch, 1)} {}

    void train(std::size_t first_row, float rate) const {
        const auto first = static_cast<int>(first_row);
        take_batch(waves_.data(), floats(arrays_.batch), first, pixels_, rows_, inputs_ / 4);
        for (std::size_t layer = 0; layer < layer_count; ++layer) {
            forward(layer);
        }
        const auto& last = arrays_.layers.back();
        colour_gradients(floats(last.out), floats(colours_), floats(last.out_gradients), first,
                         pixels_, rows_);
        for (std::size_t layer = layer_count; layer-- > 0;) {
            backward(layer, rate);
        }
    }

    Snapshot download() const {
        return arrays_.converted([](const cuda::Buffer& array) { return array.download<float>(); });
    }

private:
    static constexpr float one = 1;
    static constexpr float zero = 0;

    static float* floats(const cuda::Buffer& buffer) { return buffer.data<float>(); }

    void forward(std::size_t layer) const {
        const auto& mine = arrays_.layers[layer];
        const auto outputs = static_cast<int>(sizes_.outputs(layer));
        cublas::check(cublasSgemm(handle_.get(), CUBLAS_OP_N, CUBLAS_OP_N, outputs, rows_, inputs_,
                                  &one, floats(mine.weights), outputs,
                                  floats(arrays_.input_of(layer)), inputs_, &zero, floats(mine.out),
                                  outputs));
        finish_layer(floats(mine.out), floats(mine.weights) + inputs_ * outputs, rows_, outputs / 4,
                     layer + 1 < layer_count);
    }

    void backward(std::size_t layer, float rate) const {
        const auto& [weights, gradients, means, squares, out, out_gradients] =
            arrays_.layers[layer];
        const auto outputs = static_cast<int>(sizes_.outputs(layer));
        const float* in = floats(arrays_.input_of(layer));
        if (layer > 0) {
            float* in_gradients = floats(arrays_.layers[layer - 1].out_gradients);
            cublas::check(cublasSgemm(handle_.get(), CUBLAS_OP_T, CUBLAS_OP_N, inputs_, rows_,
                                      outputs, &one, floats(weights), outputs,
                                      floats(out_gradients), outputs, &zero, in_gradients,
                                      inputs_));
            relu_backward(in_gradients, in, rows_ * (inputs_ / 4));
        }
        cublas::check(cublasSgemm(handle_.get(), CUBLAS_OP_N, CUBLAS_OP_T, outputs, inputs_, rows_,
                                  &one, floats(out_gradients), outputs, in, inputs_, &zero,
                                  floats(gradients), outputs));
        // The sums of the columns, for the biases, are a product with a vector of ones.
        cublas::check(cublasSgemv(handle_.get(), CUBLAS_OP_N, outputs, rows_, &one,
                                  floats(out_gradients), outputs, floats(ones_), 1, &zero,
                                  floats(gradients) + inputs_ * outputs, 1));
        adam_step(floats(weights), floats(gradients), floats(means), floats(squares),
                  (inputs_ + 1) * outputs, rate);
    }

    cublas::Handle handle_;
    Sizes sizes_;
    int pixels_, rows_, inputs_;
    Arrays<cuda::Buffer> arrays_;
    cuda::Buffer waves_, colours_, ones_;
};

}  // namespace

void add_cublas(Trial& trial, const Problem& problem, const Network& ours) {
    if (trial.use_cuda("cuBLAS")) {
        add_network(
            trial, "cublas", problem,
            std::make_shared<CublasNetwork>(cublas::start(trial), problem, ours.download_waves()),
            cuda::wait);
    }
}

}  // namespace bench::train

#else

void bench::train::add_cublas(Trial& trial, const neural_picture::Problem& /*problem*/,
                              const neural_picture::Network& /*ours*/) {
    trial.note_absent("cuBLAS");
}

#endif
