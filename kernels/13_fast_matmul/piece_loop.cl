// For rung 11: rung 8's loop, over the depths of one piece, for a tile of any shape.

/// Rung 6's layout, in which up to eight lanes across take adjacent float4s.
Place place_in_tile(void) {
    const uint item = get_local_id(0);
    const uint across = min(ITEMS_ACROSS, 8);
    const uint down = ITEMS / ITEMS_ACROSS;
    const Place place = {
        .row = item / across % down,
        .col = item / (across * down) * (across * PATCH_COLS / 4) + item % across,
        .row_stride = down,
        .col_stride = across,
    };
    return place;
}

/// Loads this item's share of the tiles that start at depth `start`. Past the piece it is zeros.
Share fetch_piece(uint m, uint n, uint k, __global const float* a, __global const float* b,
                  Piece piece, uint start) {
    const uint item = get_local_id(0);
    Share share;
#pragma unroll
    for (int i = 0; i < A_SHARE; ++i) {
        const uint index = item + i * ITEMS;
        const uint row = min(piece.top + index / DEPTH_QUADS, m - 1);
        share.a[i] = load_four(a + row * k, start + index % DEPTH_QUADS * 4, piece.end, K_IN_FOURS);
    }
#pragma unroll
    for (int i = 0; i < B_SHARE; ++i) {
        const uint index = item + i * ITEMS;
        const uint depth = start + index / COL_QUADS;
        const uint col = piece.left + index % COL_QUADS * 4;
        share.b[i] = load_four(b + depth * n, col, depth < piece.end ? n : 0, N_IN_FOURS);
    }
    return share;
}

/// Adds the piece's products to the patch at `place`. `tiles` points at two pairs.
void multiply_piece(uint m, uint n, uint k, __global const float* a, __global const float* b,
                    Piece piece, __local Tiles* tiles, Place place,
                    float sums[PATCH_ROWS][PATCH_COLS]) {
    Share share = fetch_piece(m, n, k, a, b, piece, piece.first);
    stash(&tiles[0], &share);
    share = fetch_piece(m, n, k, a, b, piece, piece.first + TILE_DEPTH);
    barrier(CLK_LOCAL_MEM_FENCE);
    Factors factors = read_factors(&tiles[0], place, 0);

    uint current = 0;
    for (uint start = piece.first; start < piece.end; start += TILE_DEPTH) {
#pragma unroll
        for (int depth = 0; depth < TILE_DEPTH; ++depth) {
            if (depth == 1) {
                stash(&tiles[current ^ 1], &share);
                share = fetch_piece(m, n, k, a, b, piece, start + 2 * TILE_DEPTH);
            }
            if (depth == TILE_DEPTH - 1) {
                barrier(CLK_LOCAL_MEM_FENCE);
                current ^= 1;
            }
            const Factors next = read_factors(&tiles[current], place, (depth + 1) % TILE_DEPTH);
            add_products(sums, &factors);
            factors = next;
        }
    }
}
