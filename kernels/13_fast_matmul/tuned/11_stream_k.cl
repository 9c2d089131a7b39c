// Needs: patch.cl, edges.cl, pieces.cl, piece_loop.cl

/// The row of the tile in which row `i` of the patch lies.
uint row_in_tile(Place place, int i) {
    return (place.row + i / 4 * place.row_stride) * 4 + i % 4;
}

/// The column of the tile at which float4 number `j` of a row of the patch starts.
uint col_in_tile(Place place, int j) {
    return (place.col + j * place.col_stride) * 4;
}

/// Applies alpha and beta to the patch. All loads of C come before the first store, so that their
/// waits overlap.
void scale_patch(float sums[PATCH_ROWS][PATCH_COLS], Place place, Piece piece, uint m, uint n,
                 __global const float* c, float alpha, float beta) {
#pragma unroll
    for (int i = 0; i < PATCH_ROWS; ++i) {
#pragma unroll
        for (int j = 0; j < PATCH_COLS / 4; ++j) {
            const float4 four = scaled(vload4(j, sums[i]), row_in_tile(place, i),
                                       col_in_tile(place, j), piece, m, n, c, alpha, beta);
            vstore4(four, j, sums[i]);
        }
    }
}

// [begin multiply]
/// Rung 11: rung 8, but a group computes either one whole tile, or one or two pieces.
__kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void multiply(
    uint m, uint n, uint k, __global const float* restrict a, __global const float* restrict b,
    __global float* restrict c, uint whole, uint per_group, __global float* restrict slots,
    float alpha, float beta) {
    __local Tiles tiles[2];
    const Place place = place_in_tile();
#pragma unroll 1
    for (uint index = 0; index < 2; ++index) {
        const Piece piece = piece_of_group(m, n, k, whole, per_group, index);
        if (piece.first >= piece.end) {
            return;
        }
        float sums[PATCH_ROWS][PATCH_COLS] = {{0.0f}};
        multiply_piece(m, n, k, a, b, piece, tiles, place, sums);
        if (SCALED && get_group_id(0) < whole) {
            scale_patch(sums, place, piece, m, n, c, alpha, beta);
        }
#pragma unroll
        for (int i = 0; i < PATCH_ROWS; ++i) {
            const uint row = row_in_tile(place, i);
#pragma unroll
            for (int j = 0; j < PATCH_COLS / 4; ++j) {
                const uint col = col_in_tile(place, j);
                // A float4 is stored from four adjacent registers. Adding zero makes a copy for
                // that, so the compiler may keep the sums in whichever registers are fastest.
                store_sums(vload4(j, sums[i]) + 0.0f, row, col, piece, m, n, c, whole, slots);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);  // All have read the tiles before the next piece fills them.
    }
}
// [end multiply]
