__kernel void weight_slopes(__global const float4* restrict in,
                            __global const float4* restrict out_gradients,
                            __global float4* restrict partial_sums, const uint rows,
                            const uint in_cols4, const uint out_cols4, const uint slice_rows) {
    const uint out_col4 = get_global_id(0) % out_cols4;
    const uint in_col4 = get_global_id(0) / out_cols4 % in_cols4;
    const uint slice = get_global_id(0) / out_cols4 / in_cols4;
    if (slice * slice_rows >= rows) {
        return;
    }

    // Add up over the rows of this slice, and store four float4s, or five with the biases.
}
