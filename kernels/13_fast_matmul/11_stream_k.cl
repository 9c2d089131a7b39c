// Needs: patch.cl, quads.cl, edges.cl, pieces.cl, piece_loop.cl

/// Rung 11: rung 8, but a group computes either one whole tile, or one or two pieces.
__kernel FIXED_GROUP void multiply(uint m, uint n, uint k, __global const float* restrict a,
                                   __global const float* restrict b, __global float* restrict c,
                                   uint whole, uint share, __global float* restrict slots) {
    __local Tiles tiles[2];
    const Place place = place_in_tile();
#pragma unroll 1
    for (uint index = 0; index < 2; ++index) {
        const Piece piece = piece_of_group(m, n, k, whole, share, index);
        if (piece.first >= piece.end) {
            return;
        }
        float sums[PATCH_ROWS][PATCH_COLS] = {{0.0f}};
        multiply_piece(m, n, k, a, b, piece, tiles, place, sums);
#pragma unroll
        for (int i = 0; i < PATCH_ROWS; ++i) {
            const uint row = (place.row + i / 4 * place.row_stride) * 4 + i % 4;
#pragma unroll
            for (int j = 0; j < PATCH_COLS / 4; ++j) {
                const uint col = (place.col + j * place.col_stride) * 4;
                // A float4 is stored from four adjacent registers. Adding zero makes a copy for
                // that, and leaves the compiler free to place the sums where they add up fastest.
                store_sums(vload4(j, sums[i]) + 0.0f, row, col, piece, m, n, c, whole, slots);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);  // All have read the tiles before the next piece fills them.
    }
}
