#ifndef PATCH_ROWS
#define PATCH_ROWS 4
#endif

/// One layer: out = in * weights + biases, and then the ReLU if `relu` is not 0. The biases are one
/// more row, below the weights. A work-item computes one quad of PATCH_ROWS rows.
__kernel void dense_layer(__global const float4* restrict in,
                          __global const float4* restrict weights, __global float4* restrict out,
                          const uint rows, const uint in_quads, const uint out_quads,
                          const uint relu) {
    const uint top = get_global_id(0) / out_quads * PATCH_ROWS;
    const uint out_quad = get_global_id(0) % out_quads;
    if (top >= rows) {
        return;
    }

    // The first fusion: the sums start from the biases, where a plain product starts from zero.
    const float4 biases = weights[4 * in_quads * out_quads + out_quad];
    float4 sums[PATCH_ROWS];
#pragma unroll
    for (uint r = 0; r < PATCH_ROWS; ++r) {
        sums[r] = biases;
    }

    for (uint k = 0; k < in_quads; ++k) {
        __global const float4* w = weights + 4 * k * out_quads + out_quad;
        const float4 w0 = w[0], w1 = w[out_quads], w2 = w[2 * out_quads], w3 = w[3 * out_quads];
#pragma unroll
        for (uint r = 0; r < PATCH_ROWS; ++r) {
            // Past the end, the last row stands in. Those sums are never stored.
            const float4 v = in[min(top + r, rows - 1) * in_quads + k];
            sums[r] = sums[r] + v.x * w0 + v.y * w1 + v.z * w2 + v.w * w3;
        }
    }

    // The second fusion: the ReLU is applied while the sums are still in registers.
#pragma unroll
    for (uint r = 0; r < PATCH_ROWS; ++r) {
        if (top + r < rows) {
            out[(top + r) * out_quads + out_quad] = relu ? fmax(sums[r], 0.0f) : sums[r];
        }
    }
}
