#define TILE 16  // The checker launches groups of TILE by TILE, with the column in dimension 0.

__kernel void tiled_multiply(__global const float* a, __global const float* b, __global float* c,
                             const uint m, const uint n, const uint k) {
    __local float a_tile[TILE][TILE];
    __local float b_tile[TILE][TILE];
    const uint x = get_local_id(0);
    const uint y = get_local_id(1);
    const uint col = get_global_id(0);
    const uint row = get_global_id(1);

    float sum = 0;
    for (uint start = 0; start < k; start += TILE) {
        a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        b_tile[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint depth = 0; depth < TILE; ++depth) {
            sum += a_tile[y][depth] * b_tile[depth][x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < m && col < n) {
        c[row * n + col] = sum;
    }
}
