// For rung 11: rung 8's loop, over the depths of one piece, for a tile of any shape.
// TRANSPOSE_A is 1 if A is stored as k x m, and TRANSPOSE_B is 1 if B is stored as n x k.

#define DEPTH_FLOAT4S (TILE_DEPTH / 4)
#define ROW_FLOAT4S (TILE_ROWS / 4)
#define COL_FLOAT4S (TILE_COLS / 4)
#define A_LOADS (TILE_ROWS * DEPTH_FLOAT4S / ITEMS)  // The float4s of A that one work-item loads.
#define B_LOADS (TILE_DEPTH * COL_FLOAT4S / ITEMS)   // The same for B.

/// The float4s that one work-item carries from global to local memory.
typedef struct {
    float4 a[A_LOADS];
    float4 b[B_LOADS];
} Fetched;

/// Both tiles have one line for each depth, however A and B are stored. A spare float4 at the end
/// of each line avoids bank conflicts in store_down.
typedef struct {
    float4 a[TILE_DEPTH][ROW_FLOAT4S + 1];
    float4 b[TILE_DEPTH][COL_FLOAT4S + TRANSPOSE_B];
} Tiles;

/// Where a patch lies in the tile. A patch is made of blocks of 4 x 4, and these numbers count
/// blocks. The first block is at (row, col), and the others follow at these strides.
typedef struct {
    uint row, col;
    uint row_stride, col_stride;
} Place;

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

/// float4 number `index` of a tile, from a matrix whose rows run along k. It has `rows` rows, of
/// which the tile starts at `top`. The four floats belong to four depths.
float4 load_along_k(__global const float* matrix, uint rows, uint k, uint top, uint start, uint end,
                    uint index, bool is_aligned) {
    const uint row = min(top + index / DEPTH_FLOAT4S, rows - 1);
    return load_four(matrix + row * k, start + index % DEPTH_FLOAT4S * 4, end, is_aligned);
}

/// The same from a matrix that has one row of `cols` floats for each depth. The tile is `width`
/// float4s wide, and starts at column `left`. The four floats belong to one depth.
float4 load_across_k(__global const float* matrix, uint cols, uint width, uint left, uint start,
                     uint end, uint index, bool is_aligned) {
    const uint depth = start + index / width;
    const uint col = left + index % width * 4;
    return load_four(matrix + depth * cols, col, depth < end ? cols : 0, is_aligned);
}

/// Loads this work-item's part of the tiles that start at depth `start`. Past the end of the piece
/// it gives zeros.
Fetched fetch(uint m, uint n, uint k, __global const float* a, __global const float* b, Piece piece,
              uint start) {
    const uint item = get_local_id(0);
    Fetched fetched;
#pragma unroll
    for (int i = 0; i < A_LOADS; ++i) {
        const uint index = item + i * ITEMS;
        fetched.a[i] =
            TRANSPOSE_A
                ? load_across_k(a, m, ROW_FLOAT4S, piece.top, start, piece.end, index, A_ALIGNED)
                : load_along_k(a, m, k, piece.top, start, piece.end, index, A_ALIGNED);
    }
#pragma unroll
    for (int i = 0; i < B_LOADS; ++i) {
        const uint index = item + i * ITEMS;
        fetched.b[i] =
            TRANSPOSE_B
                ? load_along_k(b, n, k, piece.left, start, piece.end, index, B_ALIGNED)
                : load_across_k(b, n, COL_FLOAT4S, piece.left, start, piece.end, index, B_ALIGNED);
    }
    return fetched;
}

/// Stores four floats down a column of a tile whose lines are `line` floats long.
void store_down(float4 four, __local float* column, uint line) {
    column[0 * line] = four.x;
    column[1 * line] = four.y;
    column[2 * line] = four.z;
    column[3 * line] = four.w;
}

// [begin store]
/// Stores what this work-item has fetched in the tiles. A float4 that runs along k is transposed.
void store_tiles(__local Tiles* tiles, const Fetched* fetched) {
    const uint item = get_local_id(0);
#pragma unroll
    for (int i = 0; i < A_LOADS; ++i) {
        const uint index = item + i * ITEMS;
        if (TRANSPOSE_A) {
            tiles->a[index / ROW_FLOAT4S][index % ROW_FLOAT4S] = fetched->a[i];
        } else {
            __local float* line = (__local float*)tiles->a[index % DEPTH_FLOAT4S * 4];
            store_down(fetched->a[i], line + index / DEPTH_FLOAT4S, TILE_ROWS + 4);
        }
    }
#pragma unroll
    for (int i = 0; i < B_LOADS; ++i) {
        const uint index = item + i * ITEMS;
        if (TRANSPOSE_B) {
            __local float* line = (__local float*)tiles->b[index % DEPTH_FLOAT4S * 4];
            store_down(fetched->b[i], line + index / DEPTH_FLOAT4S, TILE_COLS + 4);
        } else {
            tiles->b[index / COL_FLOAT4S][index % COL_FLOAT4S] = fetched->b[i];
        }
    }
}
// [end store]

/// Loads what the patch at `place` needs at one depth. vstore4 copies a float4 into four floats.
Factors read_factors(__local const Tiles* tiles, Place place, int depth) {
    Factors factors;
#pragma unroll
    for (int i = 0; i < PATCH_ROWS / 4; ++i) {
        vstore4(tiles->a[depth][place.row + i * place.row_stride], i, factors.a);
    }
#pragma unroll
    for (int i = 0; i < PATCH_COLS / 4; ++i) {
        vstore4(tiles->b[depth][place.col + i * place.col_stride], i, factors.b);
    }
    return factors;
}

/// Adds the piece's products to the patch at `place`. `tiles` points at two pairs of tiles.
void multiply_piece(uint m, uint n, uint k, __global const float* a, __global const float* b,
                    Piece piece, __local Tiles* tiles, Place place,
                    float sums[PATCH_ROWS][PATCH_COLS]) {
    Fetched fetched = fetch(m, n, k, a, b, piece, piece.first);
    store_tiles(&tiles[0], &fetched);
    fetched = fetch(m, n, k, a, b, piece, piece.first + TILE_DEPTH);
    barrier(CLK_LOCAL_MEM_FENCE);
    Factors factors = read_factors(&tiles[0], place, 0);

    uint current = 0;
    for (uint start = piece.first; start < piece.end; start += TILE_DEPTH) {
#pragma unroll
        for (int depth = 0; depth < TILE_DEPTH; ++depth) {
            if (depth == 1) {
                store_tiles(&tiles[current ^ 1], &fetched);
                fetched = fetch(m, n, k, a, b, piece, start + 2 * TILE_DEPTH);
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
