#define SIDE TILE_DEPTH  // The host defines it. Groups and tiles are SIDE x SIDE.

/// Rung 3: a square group shares a tile of A and a tile of B through local memory, as in chapter 4.
__kernel void multiply(uint m, uint n, uint k, __global const float* a, __global const float* b,
                       __global float* c) {
    __local float a_tile[SIDE][SIDE];
    __local float b_tile[SIDE][SIDE];
    const uint x = get_local_id(0);
    const uint y = get_local_id(1);
    const uint col = get_global_id(0);
    const uint row = get_global_id(1);

    float sum = 0.0f;
    for (uint start = 0; start < k; start += SIDE) {
        a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0.0f;
        b_tile[y][x] = col < n && start + y < k ? b[(start + y) * n + col] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint depth = 0; depth < SIDE; ++depth) {
            sum += a_tile[y][depth] * b_tile[depth][x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < m && col < n) {
        c[row * n + col] = sum;
    }
}
