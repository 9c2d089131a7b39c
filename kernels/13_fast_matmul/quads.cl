// Shared by rungs 5 to 8: moving data four floats at a time, as one float4.
//
//     global memory --fetch--> Share --stash--> Tiles --read_factors--> Factors
//
// A float4 must start at a multiple of 16 bytes. So the host pads A and B with zeros, where
// needed, until k is a multiple of TILE_DEPTH and the rows of B are whole float4s.

// [begin sizes]
#define DEPTH_QUADS (TILE_DEPTH / 4)  // The float4s in a row of A's tile.
#define ROW_QUADS (TILE_ROWS / 4)     // The float4s in a column of A's tile.
#define COL_QUADS (TILE_COLS / 4)     // The float4s in a row of B's tile.
#define A_SHARE (TILE_ROWS * DEPTH_QUADS / ITEMS)
#define B_SHARE (TILE_DEPTH * COL_QUADS / ITEMS)

/// The float4s that one item carries from global to local memory.
typedef struct {
    float4 a[A_SHARE];
    float4 b[B_SHARE];
} Share;
// [end sizes]

// [begin tiles]
/// A's tile is stored transposed, so that a float4 holds four rows at one depth. The spare float4
/// starts each line in another bank, which halves the passes that the transposing stores take.
typedef struct {
    float4 a[TILE_DEPTH][ROW_QUADS + 1];
    float4 b[TILE_DEPTH][COL_QUADS];
} Tiles;
// [end tiles]

// [begin place]
/// Where an item's patch lies in the tile, counted in float4s. A patch is made of 4 x 4 blocks: the
/// first is at (row, col), and the others follow at these strides.
typedef struct {
    uint row, col;
    uint row_stride, col_stride;
} Place;
// [end place]

// [begin fetch]
/// Loads this item's share of the tiles for one step along k. Past the edge of A or B it loads the
/// edge again, which needs no branch and spoils only sums that write_patch leaves out.
Share fetch(uint m, uint n, uint k, __global const float4* a, __global const float4* b, uint step) {
    const uint item = get_local_id(0);
    const uint a_width = k / 4;
    const uint b_width = (n + 3) / 4;
    Share share;
#pragma unroll
    for (int i = 0; i < A_SHARE; ++i) {
        const uint index = item + i * ITEMS;
        const uint row = min((uint)get_group_id(1) * TILE_ROWS + index / DEPTH_QUADS, m - 1);
        __global const float4* first = a + (row * a_width + index % DEPTH_QUADS);
        share.a[i] = first[step * DEPTH_QUADS];
    }
#pragma unroll
    for (int i = 0; i < B_SHARE; ++i) {
        const uint index = item + i * ITEMS;
        const uint col = min((uint)get_group_id(0) * COL_QUADS + index % COL_QUADS, b_width - 1);
        __global const float4* first = b + (index / COL_QUADS * b_width + col);
        share.b[i] = first[step * TILE_DEPTH * b_width];
    }
    return share;
}
// [end fetch]

// [begin stash]
/// Stores this item's share in the tiles, transposing A's part.
void stash(__local Tiles* tiles, const Share* share) {
    const uint item = get_local_id(0);
#pragma unroll
    for (int i = 0; i < A_SHARE; ++i) {
        const uint index = item + i * ITEMS;
        const uint row = index / DEPTH_QUADS;
        const uint depth = index % DEPTH_QUADS * 4;
        __local float* column = (__local float*)tiles->a[depth] + row;
        const uint line = 4 * (ROW_QUADS + 1);  // The floats from one depth to the next.
        column[0 * line] = share->a[i].x;
        column[1 * line] = share->a[i].y;
        column[2 * line] = share->a[i].z;
        column[3 * line] = share->a[i].w;
    }
#pragma unroll
    for (int i = 0; i < B_SHARE; ++i) {
        const uint index = item + i * ITEMS;
        tiles->b[index / COL_QUADS][index % COL_QUADS] = share->b[i];
    }
}
// [end stash]

// [begin add]
/// Loads what the patch at `place` needs at one depth.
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

/// Adds one pair of tiles to the patch.
void add_tiles(float sums[PATCH_ROWS][PATCH_COLS], __local const Tiles* tiles, Place place) {
#pragma unroll
    for (int depth = 0; depth < TILE_DEPTH; ++depth) {
        const Factors factors = read_factors(tiles, place, depth);
        add_products(sums, &factors);
    }
}
// [end add]

/// Writes the patch to C, which is not padded: every element is checked against its edges.
void write_patch(uint m, uint n, __global float* c, float sums[PATCH_ROWS][PATCH_COLS],
                 Place place) {
    const uint top = get_group_id(1) * TILE_ROWS + place.row * 4;
    const uint left = get_group_id(0) * TILE_COLS + place.col * 4;
#pragma unroll
    for (int i = 0; i < PATCH_ROWS; ++i) {
        const uint row = top + i / 4 * place.row_stride * 4 + i % 4;
#pragma unroll
        for (int j = 0; j < PATCH_COLS; j += 4) {
            const uint col = left + j * place.col_stride;
            if (row < m && col < n) {
                __global float* out = c + row * n + col;
#pragma unroll
                for (int x = 0; x < 4; ++x) {
                    if (col + x < n) {
                        out[x] = sums[i][j + x];
                    }
                }
            }
        }
    }
}
