#ifndef PATCH_ROWS
#define PATCH_ROWS 4
#endif

/// One layer: out = in * weights + biases, and then the ReLU if `relu` is not 0. The biases are one
/// more row, below the weights. A work-item computes a patch that is one float4 wide and PATCH_ROWS
/// tall. A name that ends in 4 counts float4s.
__kernel void dense_layer(__global const float4* restrict in,
                          __global const float4* restrict weights, __global float4* restrict out,
                          const uint rows, const uint in_cols4, const uint out_cols4,
                          const uint relu) {
    const uint top = get_global_id(0) / out_cols4 * PATCH_ROWS;
    const uint out_col4 = get_global_id(0) % out_cols4;
    if (top >= rows) {
        return;
    }

    // The first fusion: the sums start from the biases, where a plain product starts from zero.
    const float4 biases = weights[4 * in_cols4 * out_cols4 + out_col4];
    float4 sums[PATCH_ROWS];
#pragma unroll
    for (uint r = 0; r < PATCH_ROWS; ++r) {
        sums[r] = biases;
    }

    for (uint k = 0; k < in_cols4; ++k) {
        __global const float4* w = weights + 4 * k * out_cols4 + out_col4;
        const float4 w0 = w[0], w1 = w[out_cols4], w2 = w[2 * out_cols4], w3 = w[3 * out_cols4];
#pragma unroll
        for (uint r = 0; r < PATCH_ROWS; ++r) {
            // For a row past the end, read the last row instead. Those sums are never stored.
            const float4 v = in[min(top + r, rows - 1) * in_cols4 + k];
            sums[r] = sums[r] + v.x * w0 + v.y * w1 + v.z * w2 + v.w * w3;
        }
    }

    // The second fusion: the ReLU is applied while the sums are still in registers.
#pragma unroll
    for (uint r = 0; r < PATCH_ROWS; ++r) {
        if (top + r < rows) {
            out[(top + r) * out_cols4 + out_col4] = relu ? fmax(sums[r], 0.0f) : sums[r];
        }
    }
}
