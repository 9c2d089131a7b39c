/// The gradients of a layer's weights, as partial sums over slices of `slice_rows` rows. Each slice
/// gets a matrix that is laid out like the weights: transpose(in) * out_gradients, and below it,
/// for the biases, the sum of each column of out_gradients. A work-item computes a patch that is
/// one float4 wide and four rows tall, for one slice. A name that ends in 4 counts float4s.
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

    float4 sum0 = 0.0f, sum1 = 0.0f, sum2 = 0.0f, sum3 = 0.0f, bias_sum = 0.0f;
    const uint end = min((slice + 1) * slice_rows, rows);
#pragma unroll 4
    for (uint row = slice * slice_rows; row < end; ++row) {
        const float4 v = in[row * in_cols4 + in_col4];
        const float4 gradient = out_gradients[row * out_cols4 + out_col4];
        sum0 += v.x * gradient;
        sum1 += v.y * gradient;
        sum2 += v.z * gradient;
        sum3 += v.w * gradient;
        bias_sum += gradient;
    }

    __global float4* column = partial_sums + slice * (4 * in_cols4 + 1) * out_cols4 + out_col4;
    column[(4 * in_col4 + 0) * out_cols4] = sum0;
    column[(4 * in_col4 + 1) * out_cols4] = sum1;
    column[(4 * in_col4 + 2) * out_cols4] = sum2;
    column[(4 * in_col4 + 3) * out_cols4] = sum3;
    if (in_col4 == 0) {  // Every in_col4 has the same bias_sum, and only one may write it.
        column[4 * in_cols4 * out_cols4] = bias_sum;
    }
}
