// The CUDA kernels between cuBLAS's products. Each does what chapter 20's kernel of that name does.
// The pointers are to the GPU's memory, and `cols4` and `count4` count float4s.
#pragma once

namespace bench::train {

void take_batch(const void* waves, float* batch, unsigned first, unsigned pixels, unsigned rows,
                unsigned cols4);

/// Adds the biases and applies the ReLU, both in one kernel.
void finish_layer(float* values, const float* biases, unsigned rows, unsigned cols4, bool relu);

void colour_gradients(const float* painted, const float* colours, float* gradients, unsigned first,
                      unsigned pixels, unsigned rows);

void relu_backward(float* gradients, const float* values, unsigned count4);

void adam_step(float* weights, const float* gradients, float* means, float* squares, unsigned count,
               float rate);

}  // namespace bench::train
