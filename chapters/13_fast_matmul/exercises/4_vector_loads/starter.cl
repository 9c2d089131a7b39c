// The checker launches groups of 64 by 1, one for each tile of C. An iteration covers DEPTH
// positions along k. m and n are multiples of TILE, and k is a multiple of DEPTH.
#define TILE 32
#define DEPTH 8

__kernel void vector_loads(__global const float* a, __global const float* b, __global float* c,
                           const uint m, const uint n, const uint k) {
    __local float a_tile[TILE][DEPTH];
    __local float b_tile[DEPTH][TILE];
    const uint item = get_local_id(0);
    const uint top = get_group_id(1) * TILE;
    const uint left = get_group_id(0) * TILE;
    const uint patch_top = item / 8 * 4;
    const uint patch_left = item % 8 * 4;

    float4 sums[4] = {(float4)(0), (float4)(0), (float4)(0), (float4)(0)};  // The patch's rows.
    for (uint start = 0; start < k; start += DEPTH) {
        for (uint i = item; i < TILE * DEPTH; i += 64) {
            a_tile[i / DEPTH][i % DEPTH] = a[(top + i / DEPTH) * k + start + i % DEPTH];
            b_tile[i / TILE][i % TILE] = b[(start + i / TILE) * n + left + i % TILE];
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        for (uint depth = 0; depth < DEPTH; ++depth) {
            const float4 from_a = {a_tile[patch_top][depth], a_tile[patch_top + 1][depth],
                                   a_tile[patch_top + 2][depth], a_tile[patch_top + 3][depth]};
            const float4 from_b = {b_tile[depth][patch_left], b_tile[depth][patch_left + 1],
                                   b_tile[depth][patch_left + 2], b_tile[depth][patch_left + 3]};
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
