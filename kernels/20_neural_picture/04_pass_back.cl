#ifndef PATCH_ROWS
#define PATCH_ROWS 4
#endif

/// Turns the gradients of a layer's outputs into those of its inputs: in_gradients = out_gradients
/// times `transposed`, but 0 wherever `in` is not above 0. A work-item computes a patch that is one
/// float4 wide and PATCH_ROWS tall. A name that ends in 4 counts float4s.
__kernel void pass_back(__global const float4* restrict out_gradients,
                        __global const float4* restrict transposed,
                        __global const float4* restrict in, __global float4* restrict in_gradients,
                        const uint rows, const uint in_cols4, const uint out_cols4) {
    const uint top = get_global_id(0) / in_cols4 * PATCH_ROWS;
    const uint in_col4 = get_global_id(0) % in_cols4;
    if (top >= rows) {
        return;
    }

    float4 sums[PATCH_ROWS];
#pragma unroll
    for (uint r = 0; r < PATCH_ROWS; ++r) {
        sums[r] = 0.0f;
    }

    for (uint k = 0; k < out_cols4; ++k) {
        __global const float4* w = transposed + 4 * k * in_cols4 + in_col4;
        const float4 w0 = w[0], w1 = w[in_cols4], w2 = w[2 * in_cols4], w3 = w[3 * in_cols4];
#pragma unroll
        for (uint r = 0; r < PATCH_ROWS; ++r) {
            const float4 g = out_gradients[min(top + r, rows - 1) * out_cols4 + k];
            sums[r] = sums[r] + g.x * w0 + g.y * w1 + g.z * w2 + g.w * w3;
        }
    }

    // A neuron that the ReLU switched off had no effect on the loss, so its gradient is 0.
#pragma unroll
    for (uint r = 0; r < PATCH_ROWS; ++r) {
        if (top + r < rows) {
            const uint i = (top + r) * in_cols4 + in_col4;
            in_gradients[i] = select((float4)(0.0f), sums[r], in[i] > 0.0f);
        }
    }
}
