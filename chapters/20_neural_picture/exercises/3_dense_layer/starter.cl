#ifndef PATCH_ROWS
#define PATCH_ROWS 4
#endif

__kernel void dense_layer(__global const float4* restrict in,
                          __global const float4* restrict weights, __global float4* restrict out,
                          const uint rows, const uint in_cols4, const uint out_cols4,
                          const uint relu) {
    const uint top = get_global_id(0) / out_cols4 * PATCH_ROWS;
    const uint out_col4 = get_global_id(0) % out_cols4;
    if (top >= rows) {
        return;
    }

    // Compute this float4 in each of the PATCH_ROWS rows that start at row `top`.
}
