// The checker launches groups of 64 by 1, one for each tile of C. An iteration covers DEPTH
// positions along k. m and n are multiples of TILE, and k is a multiple of DEPTH.
#define TILE 32
#define DEPTH 8

__kernel void vector_loads(__global const float* a, __global const float* b, __global float* c,
                           const uint m, const uint n, const uint k) {
    __local float a_tile[DEPTH][TILE + 4];  // Transposed, and padded against bank conflicts.
    __local float b_tile[DEPTH][TILE];
    const uint item = get_local_id(0);
    const uint top = get_group_id(1) * TILE;
    const uint left = get_group_id(0) * TILE;
    const uint patch_top = item / 8 * 4;
    const uint patch_left = item % 8 * 4;

    float4 sums[4] = {(float4)(0), (float4)(0), (float4)(0), (float4)(0)};  // The patch's rows.
    for (uint start = 0; start < k; start += DEPTH) {
        const uint a_row = item / 2;
        const uint a_depth = item % 2 * 4;
        const float4 four = vload4(0, a + (top + a_row) * k + start + a_depth);
        a_tile[a_depth][a_row] = four.x;
        a_tile[a_depth + 1][a_row] = four.y;
        a_tile[a_depth + 2][a_row] = four.z;
        a_tile[a_depth + 3][a_row] = four.w;

        const uint b_depth = item / 8;
        const uint b_col = item % 8 * 4;
        vstore4(vload4(0, b + (start + b_depth) * n + left + b_col), 0, &b_tile[b_depth][b_col]);
        barrier(CLK_LOCAL_MEM_FENCE);

        for (uint depth = 0; depth < DEPTH; ++depth) {
            const float4 from_a = vload4(0, &a_tile[depth][patch_top]);
            const float4 from_b = vload4(0, &b_tile[depth][patch_left]);
            sums[0] += from_a.x * from_b;
            sums[1] += from_a.y * from_b;
            sums[2] += from_a.z * from_b;
            sums[3] += from_a.w * from_b;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    for (uint row = 0; row < 4; ++row) {
        vstore4(sums[row], 0, c + (top + patch_top + row) * n + left + patch_left);
    }
}
