// The CUDA kernels between cuBLAS's products. Each does what chapter 20's kernel of that name does.
// The pointers are to the GPU's memory, and a quad is four floats.
#pragma once

namespace bench::train {

void take_batch(const void* waves, float* batch, unsigned first, unsigned pixels, unsigned rows,
                unsigned quads);

/// Adds the biases and applies the ReLU, both in one pass.
void finish_layer(float* values, const float* biases, unsigned rows, unsigned quads, bool relu);

void colour_blame(const float* painted, const float* colours, float* blame, unsigned first,
                  unsigned pixels, unsigned rows);

void clear_blame(float* blame, const float* values, unsigned quads);

void adam_step(float* weights, const float* slopes, float* means, float* squares, unsigned count,
               float rate);

}  // namespace bench::train
