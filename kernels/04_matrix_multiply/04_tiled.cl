// [begin kernel]
/// The same product, by work-groups of TILE by TILE work-items. A group copies a tile of A and one
/// of B into local memory, and uses each value there TILE times. The host defines TILE.
__kernel void tiled(__global const int* a, __global const int* b, __global int* c, const uint m,
                    const uint n, const uint k) {
    __local int a_tile[TILE][TILE];
    __local int b_tile[TILE][TILE];
    const size_t col = get_global_id(0);
    const size_t row = get_global_id(1);
    const size_t x = get_local_id(0);
    const size_t y = get_local_id(1);

    // A work-item outside C must not return early: its group needs it at every barrier.
    int sum = 0;
    for (size_t start = 0; start < k; start += TILE) {
        // The part of a tile that is outside the matrix holds zeros, which add nothing to a sum.
        a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        b_tile[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);  // Both tiles are complete before anyone reads them.

        for (int i = 0; i < TILE; ++i) {
            sum += a_tile[y][i] * b_tile[i][x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);  // Everyone is done before anyone loads the next tiles.
    }
    if (row < m && col < n) {
        c[row * n + col] = sum;
    }
}
// [end kernel]
