#ifndef PATCH_ROWS
#define PATCH_ROWS 4
#endif

__kernel void pass_back(__global const float4* restrict out_blame,
                        __global const float4* restrict transposed,
                        __global const float4* restrict in, __global float4* restrict in_blame,
                        const uint rows, const uint in_quads, const uint out_quads) {
    const uint top = get_global_id(0) / in_quads * PATCH_ROWS;
    const uint in_quad = get_global_id(0) % in_quads;
    if (top >= rows) {
        return;
    }

    // Compute this quad of the rows from `top` on.
}
