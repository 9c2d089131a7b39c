#include <cuda_fp16.h>

#include "passes.hpp"

namespace bench::train {
namespace {

constexpr unsigned block = 256;

template <class Body>
__global__ void each_kernel(unsigned count, Body body) {
    const unsigned i = blockIdx.x * block + threadIdx.x;
    if (i < count) {
        body(i);
    }
}

/// Launches `body(i)` for each i below `count`.
template <class Body>
void each(unsigned count, Body body) {
    each_kernel<<<(count + block - 1) / block, block>>>(count, body);
}

float4* as_float4s(float* values) {
    return reinterpret_cast<float4*>(values);
}

const float4* as_float4s(const float* values) {
    return reinterpret_cast<const float4*>(values);
}

struct alignas(8) FourHalves {
    __half2 low, high;
};

}  // namespace

void take_batch(const void* waves, float* batch, unsigned first, unsigned pixels, unsigned rows,
                unsigned cols4) {
    const auto* from = static_cast<const FourHalves*>(waves);
    float4* to = as_float4s(batch);
    each(rows * cols4, [=] __device__(unsigned i) {
        const FourHalves four = from[(first + i / cols4) % pixels * cols4 + i % cols4];
        const float2 low = __half22float2(four.low);
        const float2 high = __half22float2(four.high);
        to[i] = make_float4(low.x, low.y, high.x, high.y);
    });
}

void finish_layer(float* values, const float* biases, unsigned rows, unsigned cols4, bool relu) {
    float4* sums = as_float4s(values);
    const float4* extra = as_float4s(biases);
    const float least = relu ? 0.0F : -INFINITY;
    each(rows * cols4, [=] __device__(unsigned i) {
        const float4 v = sums[i];
        const float4 b = extra[i % cols4];
        sums[i] = make_float4(fmaxf(v.x + b.x, least), fmaxf(v.y + b.y, least),
                              fmaxf(v.z + b.z, least), fmaxf(v.w + b.w, least));
    });
}

void colour_gradients(const float* painted, const float* colours, float* gradients, unsigned first,
                      unsigned pixels, unsigned rows) {
    const float4* got = as_float4s(painted);
    const float4* wanted = as_float4s(colours);
    float4* to = as_float4s(gradients);
    each(rows, [=] __device__(unsigned row) {
        const float4 a = got[row];
        const float4 b = wanted[(first + row) % pixels];
        const auto n = static_cast<float>(rows);
        to[row] = make_float4((a.x - b.x) / n, (a.y - b.y) / n, (a.z - b.z) / n, (a.w - b.w) / n);
    });
}

void relu_backward(float* gradients, const float* values, unsigned count4) {
    float4* to = as_float4s(gradients);
    const float4* from = as_float4s(values);
    each(count4, [=] __device__(unsigned i) {
        const float4 b = to[i];
        const float4 v = from[i];
        to[i] =
            make_float4(v.x > 0 ? b.x : 0, v.y > 0 ? b.y : 0, v.z > 0 ? b.z : 0, v.w > 0 ? b.w : 0);
    });
}

void adam_step(float* weights, const float* gradients, float* means, float* squares, unsigned count,
               float rate) {
    each(count, [=] __device__(unsigned i) {
        const float gradient = gradients[i];
        const float mean = 0.9F * means[i] + 0.1F * gradient;
        const float square = 0.99F * squares[i] + 0.01F * gradient * gradient;
        means[i] = mean;
        squares[i] = square;
        weights[i] -= rate * mean / (sqrtf(square) + 1e-8F);
    });
}

}  // namespace bench::train
