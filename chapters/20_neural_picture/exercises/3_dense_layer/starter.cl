#ifndef PATCH_ROWS
#define PATCH_ROWS 4
#endif

__kernel void dense_layer(__global const float4* restrict in,
                          __global const float4* restrict weights, __global float4* restrict out,
                          const uint rows, const uint in_quads, const uint out_quads,
                          const uint relu) {
    const uint top = get_global_id(0) / out_quads * PATCH_ROWS;
    const uint out_quad = get_global_id(0) % out_quads;
    if (top >= rows) {
        return;
    }

    // Compute this quad of the rows from `top` on.
}
