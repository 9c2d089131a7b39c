// Needs: patch.cl, edges.cl, pieces.cl

// The host defines BATCH, the number of depths that a work-item loads at once.

/// What this work-item's patch needs at one depth, straight from global memory. Past the end of the
/// piece it gives zeros.
Factors load_factors(uint m, uint n, uint k, __global const float* a, __global const float* b,
                     Piece piece, uint depth) {
    Factors factors;
#pragma unroll
    for (int i = 0; i < PATCH_ROWS; ++i) {
        const uint row = min(piece.top + i, m - 1);
        __global const float* from = TRANSPOSE_A ? a + depth * m + row : a + row * k + depth;
        factors.a[i] = depth < piece.end ? *from : 0.0f;
    }
    const uint left = piece.left + get_local_id(0) * PATCH_COLS;
#if TRANSPOSE_B
#pragma unroll
    for (int i = 0; i < PATCH_COLS; ++i) {
        __global const float* b_col = b + min(left + i, n - 1) * k;
        factors.b[i] = depth < piece.end ? b_col[depth] : 0.0f;
    }
#else
#pragma unroll
    for (int i = 0; i < PATCH_COLS / 4; ++i) {
        const uint end = depth < piece.end ? n : 0;
        vstore4(load_four(b + depth * n, left + i * 4, end, B_ALIGNED), i, factors.b);
    }
#endif
    return factors;
}

// [begin loop]
/// Adds every TILE_DEPTH-th depth of the piece to this work-item's patch.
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
/// the group goes along k: TILE_DEPTH work-items compute each patch together, each from other
/// depths, and add up their sums at the end.
__kernel __attribute__((reqd_work_group_size(ITEMS_ACROSS, TILE_DEPTH, 1))) void multiply(
    uint m, uint n, uint k, __global const float* restrict a, __global const float* restrict b,
    __global float* restrict c, uint whole, uint per_group, __global float* restrict slots,
    float alpha, float beta) {
    __local float4 layers[TILE_DEPTH][TILE_FLOAT4S + 1];  // The + 1 avoids bank conflicts.
    const uint x = get_local_id(0);
    const uint y = get_local_id(1);
#pragma unroll 1
    for (uint index = 0; index < 2; ++index) {
        const Piece piece = piece_of_group(m, n, k, whole, per_group, index);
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

        for (uint i = y * ITEMS_ACROSS + x; i < TILE_FLOAT4S; i += ITEMS_ACROSS * TILE_DEPTH) {
            float4 sum = 0.0f;
#pragma unroll 8
            for (int layer = 0; layer < TILE_DEPTH; ++layer) {
                sum += layers[layer][i];
            }
            const uint row = i * 4 / TILE_COLS;
            const uint col = i * 4 % TILE_COLS;
            if (get_group_id(0) < whole) {
                sum = scaled(sum, row, col, piece, m, n, c, alpha, beta);
            }
            store_sums(sum, row, col, piece, m, n, c, whole, slots);
        }
        // [end layers]
        barrier(CLK_LOCAL_MEM_FENCE);  // All have read the layers before the next piece fills them.
    }
}
