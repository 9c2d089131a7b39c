// Shared by rungs 11 and 12: cutting tiles along k, so that every group has as much to do.
//
// The first `whole` groups compute one tile each. The steps of the other tiles are laid end to end,
// and each further group takes the next `share` of them. What it takes of one tile is a piece.

#define TILE_QUADS (TILE_ROWS * TILE_COLS / 4)

// [begin piece]
/// Part of the work for one tile of C. It is empty unless `first < end`.
typedef struct {
    uint top, left;   ///< The tile's corner in C.
    uint first, end;  ///< The depths to add up.
    uint slot;        ///< Which slot takes its sums, if the tile is cut.
} Piece;

/// The tile of this number, with all its depths. Tiles are numbered row by row.
Piece whole_tile(uint n, uint k, uint tile) {
    const uint across = (n + TILE_COLS - 1) / TILE_COLS;
    const Piece piece = {tile / across * TILE_ROWS, tile % across * TILE_COLS, 0, k, 0};
    return piece;
}

/// This group's piece number `index`: 0 or 1, since a share is no longer than a tile.
Piece piece_of_group(uint m, uint n, uint k, uint whole, uint share, uint index) {
    if (get_group_id(0) < whole) {
        return whole_tile(n, index == 0 ? k : 0, get_group_id(0));
    }
    const uint steps = (k + TILE_DEPTH - 1) / TILE_DEPTH;
    const uint group = get_group_id(0) - whole;
    const uint tile = group * share / steps + index;
    const uint begin = max(group * share, tile * steps);
    const uint end = max(group * share + share, begin);

    Piece piece = whole_tile(n, k, whole + tile);
    piece.first = (begin - tile * steps) * TILE_DEPTH;
    piece.end = piece.top < m ? min((end - tile * steps) * TILE_DEPTH, k) : 0;
    piece.slot = group + tile;  // From one piece to the next, at least one of the two goes up.
    return piece;
}
// [end piece]

/// Stores four sums at (row, col) of a piece: in C if this group has a whole tile, and otherwise in
/// the piece's slot. It leaves out those that lie outside C.
void store_sums(float4 sums, uint row, uint col, Piece piece, uint m, uint n, __global float* c,
                uint whole, __global float* slots) {
    const bool is_whole = get_group_id(0) < whole;
    __global float* corner =
        is_whole ? c + (piece.top * n + piece.left) : slots + piece.slot * TILE_QUADS * 4;
    const uint pitch = is_whole ? n : TILE_COLS;
    if (row < m - piece.top) {
        store_four(sums, corner + row * pitch, col, n - piece.left, N_IN_FOURS);
    }
}

/// Adds up the pieces of each tile that was cut, always in the same order. Dimension 2 is the tile,
/// and dimension 0 a float4 of it. The layers of dimension 1 share its pieces among them.
__kernel void add_pieces(uint m, uint n, uint k, uint whole, uint share,
                         __global const float4* restrict slots, __global float* restrict c,
                         __local float4* sums) {
    const uint my_quad = get_global_id(0);
    const uint layer = get_local_id(1);
    const uint layers = get_local_size(1);
    const uint tile = get_global_id(2);
    const Piece place = whole_tile(n, k, whole + tile);
    const uint row = place.top + my_quad * 4 / TILE_COLS;
    const uint col = place.left + my_quad * 4 % TILE_COLS;
    const bool is_in_c = my_quad < TILE_QUADS && row < m && col < n;

    const uint steps = (k + TILE_DEPTH - 1) / TILE_DEPTH;
    const uint first = tile * steps / share + tile;
    const uint end = is_in_c ? (tile * steps + steps - 1) / share + tile + 1 : 0;
    float4 sum = 0.0f;
    for (uint start = first + layer; start < end; start += 4 * layers) {
        float4 batch[4];  // All loaded before any is used, so that their waits overlap.
#pragma unroll
        for (uint i = 0; i < 4; ++i) {
            const uint slot = start + i * layers;
            batch[i] = slot < end ? slots[slot * TILE_QUADS + my_quad] : 0.0f;
        }
        sum += (batch[0] + batch[1]) + (batch[2] + batch[3]);
    }

    __local float4* column = sums + get_local_id(0);
    column[layer * get_local_size(0)] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (layer == 0 && is_in_c) {
        for (uint other = 1; other < layers; ++other) {
            sum += column[other * get_local_size(0)];
        }
        store_four(sum, c + row * n, col, n, N_IN_FOURS);
    }
}
