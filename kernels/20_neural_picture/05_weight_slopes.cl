/// For each slice of `slice_rows` rows, one matrix in `shares` that is laid out like the weights:
/// transpose(in) * out_blame, and below it, for the biases, the sum of each column of out_blame.
/// A work-item computes one quad of four rows, for one slice.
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

    float4 sum0 = 0.0f, sum1 = 0.0f, sum2 = 0.0f, sum3 = 0.0f, bias_sum = 0.0f;
    const uint end = min((slice + 1) * slice_rows, rows);
#pragma unroll 4
    for (uint row = slice * slice_rows; row < end; ++row) {
        const float4 v = in[row * in_quads + in_quad];
        const float4 blame = out_blame[row * out_quads + out_quad];
        sum0 += v.x * blame;
        sum1 += v.y * blame;
        sum2 += v.z * blame;
        sum3 += v.w * blame;
        bias_sum += blame;
    }

    __global float4* column = shares + slice * (4 * in_quads + 1) * out_quads + out_quad;
    column[(4 * in_quad + 0) * out_quads] = sum0;
    column[(4 * in_quad + 1) * out_quads] = sum1;
    column[(4 * in_quad + 2) * out_quads] = sum2;
    column[(4 * in_quad + 3) * out_quads] = sum3;
    if (in_quad == 0) {  // Every in_quad has the same bias_sum, and only one may write it.
        column[4 * in_quads * out_quads] = bias_sum;
    }
}
