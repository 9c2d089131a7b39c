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

float4* as_quads(float* values) {
    return reinterpret_cast<float4*>(values);
}

const float4* as_quads(const float* values) {
    return reinterpret_cast<const float4*>(values);
}

struct alignas(8) FourHalves {
    __half2 low, high;
};

}  // namespace

void take_batch(const void* waves, float* batch, unsigned first, unsigned pixels, unsigned rows,
                unsigned quads) {
    const auto* from = static_cast<const FourHalves*>(waves);
    float4* to = as_quads(batch);
    each(rows * quads, [=] __device__(unsigned i) {
        const FourHalves four = from[(first + i / quads) % pixels * quads + i % quads];
        const float2 low = __half22float2(four.low);
        const float2 high = __half22float2(four.high);
        to[i] = make_float4(low.x, low.y, high.x, high.y);
    });
}

void finish_layer(float* values, const float* biases, unsigned rows, unsigned quads, bool relu) {
    float4* sums = as_quads(values);
    const float4* extra = as_quads(biases);
    const float least = relu ? 0.0F : -INFINITY;
    each(rows * quads, [=] __device__(unsigned i) {
        const float4 v = sums[i];
        const float4 b = extra[i % quads];
        sums[i] = make_float4(fmaxf(v.x + b.x, least), fmaxf(v.y + b.y, least),
                              fmaxf(v.z + b.z, least), fmaxf(v.w + b.w, least));
    });
}

void colour_blame(const float* painted, const float* colours, float* blame, unsigned first,
                  unsigned pixels, unsigned rows) {
    const float4* got = as_quads(painted);
    const float4* wanted = as_quads(colours);
    float4* to = as_quads(blame);
    each(rows, [=] __device__(unsigned row) {
        const float4 a = got[row];
        const float4 b = wanted[(first + row) % pixels];
        const auto n = static_cast<float>(rows);
        to[row] = make_float4((a.x - b.x) / n, (a.y - b.y) / n, (a.z - b.z) / n, (a.w - b.w) / n);
    });
}

void clear_blame(float* blame, const float* values, unsigned quads) {
    float4* to = as_quads(blame);
    const float4* from = as_quads(values);
    each(quads, [=] __device__(unsigned i) {
        const float4 b = to[i];
        const float4 v = from[i];
        to[i] =
            make_float4(v.x > 0 ? b.x : 0, v.y > 0 ? b.y : 0, v.z > 0 ? b.z : 0, v.w > 0 ? b.w : 0);
    });
}

void adam_step(float* weights, const float* slopes, float* means, float* squares, unsigned count,
               float rate) {
    each(count, [=] __device__(unsigned i) {
        const float slope = slopes[i];
        const float mean = 0.9F * means[i] + 0.1F * slope;
        const float square = 0.99F * squares[i] + 0.01F * slope * slope;
        means[i] = mean;
        squares[i] = square;
        weights[i] -= rate * mean / (sqrtf(square) + 1e-8F);
    });
}

}  // namespace bench::train
