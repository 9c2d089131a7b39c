// Needs: patch.cl, edges.cl, pieces.cl

#define BATCH (PATCH_ROWS * PATCH_COLS <= 16 ? 4 : 2)  // The depths that fit in registers.

/// What this item's patch needs at one depth, straight from global memory: zeros past the piece.
Factors load_factors(uint m, uint n, uint k, __global const float* a, __global const float* b,
                     Piece piece, uint depth) {
    Factors factors;
#pragma unroll
    for (int row = 0; row < PATCH_ROWS; ++row) {
        __global const float* a_row = a + min(piece.top + row, m - 1) * k;
        factors.a[row] = depth < piece.end ? a_row[depth] : 0.0f;
    }
#pragma unroll
    for (int i = 0; i < PATCH_COLS / 4; ++i) {
        const uint col = piece.left + get_local_id(0) * PATCH_COLS + i * 4;
        vstore4(load_four(b + depth * n, col, depth < piece.end ? n : 0, N_IN_FOURS), i, factors.b);
    }
    return factors;
}

// [begin loop]
/// Adds every TILE_DEPTH-th depth of the piece to this item's patch.
void add_my_depths(uint m, uint n, uint k, __global const float* a, __global const float* b,
                   Piece piece, float sums[PATCH_ROWS][PATCH_COLS]) {
    for (uint start = piece.first; start < piece.end; start += BATCH * TILE_DEPTH) {
        Factors batch[BATCH];  // All loaded before any is used, so that their waits overlap.
#pragma unroll
        for (int i = 0; i < BATCH; ++i) {
            batch[i] = load_factors(m, n, k, a, b, piece, start + i * TILE_DEPTH + get_local_id(1));
        }
#pragma unroll
        for (int i = 0; i < BATCH; ++i) {
            add_products(sums, &batch[i]);
        }
    }
}
// [end loop]

/// Rung 12, for a C with few rows or few columns. A tile is one row of patches, and dimension 1 of
/// the group goes along k: TILE_DEPTH items share each patch, and add up their sums at the end.
__kernel __attribute__((reqd_work_group_size(ITEMS_ACROSS, TILE_DEPTH, 1))) void multiply(
    uint m, uint n, uint k, __global const float* restrict a, __global const float* restrict b,
    __global float* restrict c, uint whole, uint share, __global float* restrict slots) {
    __local float4 layers[TILE_DEPTH][TILE_QUADS + 1];  // The spare float4 spreads the banks.
    const uint x = get_local_id(0);
    const uint y = get_local_id(1);
#pragma unroll 1
    for (uint index = 0; index < 2; ++index) {
        const Piece piece = piece_of_group(m, n, k, whole, share, index);
        if (piece.first >= piece.end) {
            return;
        }
        // [begin layers]
        float sums[PATCH_ROWS][PATCH_COLS] = {{0.0f}};
        add_my_depths(m, n, k, a, b, piece, sums);
#pragma unroll
        for (int row = 0; row < PATCH_ROWS; ++row) {
#pragma unroll
            for (int i = 0; i < PATCH_COLS / 4; ++i) {
                layers[y][(row * TILE_COLS + x * PATCH_COLS) / 4 + i] = vload4(i, sums[row]);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        for (uint i = y * ITEMS_ACROSS + x; i < TILE_QUADS; i += ITEMS_ACROSS * TILE_DEPTH) {
            float4 sum = 0.0f;
#pragma unroll 8
            for (int layer = 0; layer < TILE_DEPTH; ++layer) {
                sum += layers[layer][i];
            }
            store_sums(sum, i * 4 / TILE_COLS, i * 4 % TILE_COLS, piece, m, n, c, whole, slots);
        }
        // [end layers]
        barrier(CLK_LOCAL_MEM_FENCE);  // All have read the layers before the next piece fills them.
    }
}
