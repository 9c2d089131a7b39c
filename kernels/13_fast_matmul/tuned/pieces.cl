// For rungs 11 and 12: cutting tiles along k, so that all groups have the same amount of work.
//
// The first `whole` groups compute one tile each. The iterations of the other tiles are numbered
// in one sequence, and each further group takes the next `per_group` of them. The iterations that
// a group takes from one tile are a piece.

#define TILE_FLOAT4S (TILE_ROWS * TILE_COLS / 4)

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

/// This group's piece number `index`: 0 or 1, since no group has more iterations than a tile.
Piece piece_of_group(uint m, uint n, uint k, uint whole, uint per_group, uint index) {
    if (get_group_id(0) < whole) {
        return whole_tile(n, index == 0 ? k : 0, get_group_id(0));
    }
    const uint iterations = (k + TILE_DEPTH - 1) / TILE_DEPTH;
    const uint group = get_group_id(0) - whole;
    const uint tile = group * per_group / iterations + index;
    const uint begin = max(group * per_group, tile * iterations);
    const uint end = max(group * per_group + per_group, begin);

    Piece piece = whole_tile(n, k, whole + tile);
    piece.first = (begin - tile * iterations) * TILE_DEPTH;
    piece.end = piece.top < m ? min((end - tile * iterations) * TILE_DEPTH, k) : 0;
    piece.slot = group + tile;  // Unique: from piece to piece, `group` or `tile` goes up.
    return piece;
}
// [end piece]

/// alpha * sums + beta * C, for the four elements at (row, col) of a piece. SCALED is 0 if the host
/// knows that alpha is 1 and beta is 0.
float4 scaled(float4 sums, uint row, uint col, Piece piece, uint m, uint n, __global const float* c,
              float alpha, float beta) {
    if (!SCALED) {
        return sums;
    }
    // With a beta of 0, C may hold anything, even NaN. An `end` of 0 reads nothing and gives zeros.
    const uint end = beta != 0.0f && row < m - piece.top ? n : 0;
    return alpha * sums +
           beta * load_four(c + (piece.top + row) * n, piece.left + col, end, C_ALIGNED);
}

/// Stores four sums at (row, col) of a piece: in C if this group has a whole tile, and otherwise in
/// the piece's slot. It leaves out those that lie outside C.
void store_sums(float4 sums, uint row, uint col, Piece piece, uint m, uint n, __global float* c,
                uint whole, __global float* slots) {
    const bool is_whole = get_group_id(0) < whole;
    __global float* corner =
        is_whole ? c + (piece.top * n + piece.left) : slots + piece.slot * TILE_FLOAT4S * 4;
    const uint pitch = is_whole ? n : TILE_COLS;
    if (row < m - piece.top) {
        store_four(sums, corner + row * pitch, col, n - piece.left, C_ALIGNED);
    }
}

/// Adds up the pieces of each tile that was cut, always in the same order. Dimension 2 is the tile,
/// and dimension 0 is a float4 of it. Dimension 1 is the layer: each layer adds some of the pieces.
__kernel void add_pieces(uint m, uint n, uint k, uint whole, uint per_group,
                         __global const float4* restrict slots, __global float* restrict c,
                         __local float4* sums, float alpha, float beta) {
    const uint index = get_global_id(0);
    const uint layer = get_local_id(1);
    const uint layers = get_local_size(1);
    const uint tile = get_global_id(2);
    const Piece place = whole_tile(n, k, whole + tile);
    const uint row = place.top + index * 4 / TILE_COLS;
    const uint col = place.left + index * 4 % TILE_COLS;
    const bool is_in_c = index < TILE_FLOAT4S && row < m && col < n;

    const uint iterations = (k + TILE_DEPTH - 1) / TILE_DEPTH;
    const uint first = tile * iterations / per_group + tile;
    const uint end = is_in_c ? (tile * iterations + iterations - 1) / per_group + tile + 1 : 0;
    float4 sum = 0.0f;
    for (uint start = first + layer; start < end; start += 4 * layers) {
        float4 batch[4];  // All loaded before any is used, so that their waits overlap.
#pragma unroll
        for (uint i = 0; i < 4; ++i) {
            const uint slot = start + i * layers;
            batch[i] = slot < end ? slots[slot * TILE_FLOAT4S + index] : 0.0f;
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
        sum = scaled(sum, row - place.top, col - place.left, place, m, n, c, alpha, beta);
        store_four(sum, c + row * n, col, n, C_ALIGNED);
    }
}
