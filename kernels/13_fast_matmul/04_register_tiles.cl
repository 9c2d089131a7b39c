// A work-group computes a tile of C, TILE_ROWS x TILE_COLS. Each of its work-items computes a patch
// of that tile, PATCH_ROWS x PATCH_COLS. One iteration of the main loop covers TILE_DEPTH positions
// along k. The host defines these five sizes.

#define ITEMS_ACROSS (TILE_COLS / PATCH_COLS)          // The work-items in one row of patches.
#define ITEMS (TILE_ROWS / PATCH_ROWS * ITEMS_ACROSS)  // The work-items in a group.

// Told the group's size, the compiler knows how many registers each work-item may take.
#define FIXED_GROUP __attribute__((reqd_work_group_size(ITEMS, 1, 1)))

/// Rung 4: each work-item computes a whole patch of C, so a value read from local memory is used
/// many times. An 8 x 8 patch gets 64 multiply-adds from 16 reads, where rung 3 gets one from two.
__kernel FIXED_GROUP void multiply(uint m, uint n, uint k, __global const float* a,
                                   __global const float* b, __global float* c) {
    __local float a_tile[TILE_ROWS][TILE_DEPTH];
    __local float b_tile[TILE_DEPTH][TILE_COLS];
    const uint item = get_local_id(0);
    const uint top = get_group_id(1) * TILE_ROWS;
    const uint left = get_group_id(0) * TILE_COLS;
    const uint patch_top = item / ITEMS_ACROSS * PATCH_ROWS;
    const uint patch_left = item % ITEMS_ACROSS * PATCH_COLS;

    float sums[PATCH_ROWS][PATCH_COLS] = {{0.0f}};
    for (uint start = 0; start < k; start += TILE_DEPTH) {
        // The tiles hold more values than the group has work-items, so each loads several.
        for (uint i = item; i < TILE_ROWS * TILE_DEPTH; i += ITEMS) {
            const uint row = top + i / TILE_DEPTH;
            const uint col = start + i % TILE_DEPTH;
            a_tile[i / TILE_DEPTH][i % TILE_DEPTH] = row < m && col < k ? a[row * k + col] : 0.0f;
        }
        for (uint i = item; i < TILE_DEPTH * TILE_COLS; i += ITEMS) {
            const uint row = start + i / TILE_COLS;
            const uint col = left + i % TILE_COLS;
            b_tile[i / TILE_COLS][i % TILE_COLS] = row < k && col < n ? b[row * n + col] : 0.0f;
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // [begin depths]
        for (int depth = 0; depth < TILE_DEPTH; ++depth) {
            float from_a[PATCH_ROWS];
            float from_b[PATCH_COLS];
#pragma unroll
            for (int row = 0; row < PATCH_ROWS; ++row) {
                from_a[row] = a_tile[patch_top + row][depth];
            }
#pragma unroll
            for (int col = 0; col < PATCH_COLS; ++col) {
                from_b[col] = b_tile[depth][patch_left + col];
            }
#pragma unroll
            for (int row = 0; row < PATCH_ROWS; ++row) {
#pragma unroll
                for (int col = 0; col < PATCH_COLS; ++col) {
                    sums[row][col] += from_a[row] * from_b[col];
                }
            }
        }
        // [end depths]
        barrier(CLK_LOCAL_MEM_FENCE);
    }

#pragma unroll
    for (int i = 0; i < PATCH_ROWS * PATCH_COLS; ++i) {
        const uint row = top + patch_top + i / PATCH_COLS;
        const uint col = left + patch_left + i % PATCH_COLS;
        if (row < m && col < n) {
            c[row * n + col] = sums[i / PATCH_COLS][i % PATCH_COLS];
        }
    }
}
