__kernel void weight_slopes(__global const float4* restrict in,
                            __global const float4* restrict out_blame,
                            __global float4* restrict shares, const uint rows, const uint in_quads,
                            const uint out_quads, const uint slice_rows) {
    const uint out_quad = get_global_id(0) % out_quads;
    const uint in_quad = get_global_id(0) / out_quads % in_quads;
    const uint slice = get_global_id(0) / out_quads / in_quads;
    if (slice * slice_rows >= rows) {
        return;
    }

    // Add up over the rows of this slice, and store four quads, or five with the biases.
}
