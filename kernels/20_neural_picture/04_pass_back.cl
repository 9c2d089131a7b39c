#ifndef PATCH_ROWS
#define PATCH_ROWS 4
#endif

/// Passes blame from a layer's outputs to its inputs: in_blame = out_blame * transposed, but 0
/// wherever `in` is not above 0. A work-item computes one quad of PATCH_ROWS rows.
__kernel void pass_back(__global const float4* restrict out_blame,
                        __global const float4* restrict transposed,
                        __global const float4* restrict in, __global float4* restrict in_blame,
                        const uint rows, const uint in_quads, const uint out_quads) {
    const uint top = get_global_id(0) / in_quads * PATCH_ROWS;
    const uint in_quad = get_global_id(0) % in_quads;
    if (top >= rows) {
        return;
    }

    float4 sums[PATCH_ROWS];
#pragma unroll
    for (uint r = 0; r < PATCH_ROWS; ++r) {
        sums[r] = 0.0f;
    }

    for (uint k = 0; k < out_quads; ++k) {
        __global const float4* w = transposed + 4 * k * in_quads + in_quad;
        const float4 w0 = w[0], w1 = w[in_quads], w2 = w[2 * in_quads], w3 = w[3 * in_quads];
#pragma unroll
        for (uint r = 0; r < PATCH_ROWS; ++r) {
            const float4 b = out_blame[min(top + r, rows - 1) * out_quads + k];
            sums[r] = sums[r] + b.x * w0 + b.y * w1 + b.z * w2 + b.w * w3;
        }
    }

    // A neuron that the ReLU switched off changed nothing, so it gets no blame.
#pragma unroll
    for (uint r = 0; r < PATCH_ROWS; ++r) {
        if (top + r < rows) {
            const uint i = (top + r) * in_quads + in_quad;
            in_blame[i] = select((float4)(0.0f), sums[r], in[i] > 0.0f);
        }
    }
}
