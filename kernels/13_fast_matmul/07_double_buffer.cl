// A work-group computes a tile of C, TILE_ROWS x TILE_COLS. Each of its work-items computes a patch
// of that tile, PATCH_ROWS x PATCH_COLS. One iteration of the main loop covers TILE_DEPTH positions
// along k. The host defines these five sizes.
//
// A float4 must start at a multiple of 16 bytes. So the host pads A and B with zeros, where
// needed, until k is a multiple of TILE_DEPTH and the rows of B are whole float4s.
//
//     global memory --fetch--> Fetched --store_tiles--> Tiles --read_factors--> Factors

#define ITEMS_ACROSS (TILE_COLS / PATCH_COLS)          // The work-items in one row of patches.
#define ITEMS (TILE_ROWS / PATCH_ROWS * ITEMS_ACROSS)  // The work-items in a group.
#define A_WIDTH (TILE_DEPTH / 4)                       // The float4s in a row of A's tile.
#define B_WIDTH (TILE_COLS / 4)                        // The float4s in a row of B's tile.
#define A_LOADS (TILE_ROWS * A_WIDTH / ITEMS)          // The float4s of A that one work-item loads.
#define B_LOADS (TILE_DEPTH * B_WIDTH / ITEMS)         // The same for B.

// Told the group's size, the compiler knows how many registers each work-item may take.
#define FIXED_GROUP __attribute__((reqd_work_group_size(ITEMS, 1, 1)))

/// The float4s that one work-item carries from global to local memory.
typedef struct {
    float4 a[A_LOADS];
    float4 b[B_LOADS];
} Fetched;

/// A's tile is stored transposed, so that a float4 holds four rows at one depth. The spare float4
/// at the end of each line avoids bank conflicts in store_tiles.
typedef struct {
    float4 a[TILE_DEPTH][TILE_ROWS / 4 + 1];
    float4 b[TILE_DEPTH][B_WIDTH];
} Tiles;

/// What a patch needs at one depth: part of a column of A, and part of a row of B.
typedef struct {
    float a[PATCH_ROWS];
    float b[PATCH_COLS];
} Factors;

/// Where a patch lies in the tile. A patch is made of blocks of 4 x 4, and these numbers count
/// blocks. The first block is at (row, col), and the others follow at these strides.
typedef struct {
    uint row, col;
    uint row_stride, col_stride;
} Place;

/// The 32 lanes of a warp lie 4 down and 8 across, and neighbouring lanes take adjacent blocks.
/// The result is right for any size of warp.
Place place_of(uint item) {
    const uint warp = item / 32;
    const uint lane = item % 32;
    const uint warps_across = ITEMS_ACROSS / 8;
    const Place place = {
        .row = warp / warps_across * PATCH_ROWS + lane / 8,
        .col = warp % warps_across * (2 * PATCH_COLS) + lane % 8,
        .row_stride = 4,
        .col_stride = 8,
    };
    return place;
}

/// Loads this work-item's part of the tiles for one iteration. Past the edge of A or B it loads the
/// edge again. That needs no branch, and spoils only sums that write_patch leaves out.
Fetched fetch(uint m, uint n, uint k, __global const float4* a, __global const float4* b,
              uint iteration) {
    const uint item = get_local_id(0);
    const uint a_stride = k / 4;  // The float4s in a row of A.
    const uint b_stride = (n + 3) / 4;
    Fetched fetched;
#pragma unroll
    for (int i = 0; i < A_LOADS; ++i) {
        const uint index = item + i * ITEMS;
        const uint row = min((uint)get_group_id(1) * TILE_ROWS + index / A_WIDTH, m - 1);
        __global const float4* first = a + (row * a_stride + index % A_WIDTH);
        fetched.a[i] = first[iteration * A_WIDTH];
    }
#pragma unroll
    for (int i = 0; i < B_LOADS; ++i) {
        const uint index = item + i * ITEMS;
        const uint col = min((uint)get_group_id(0) * B_WIDTH + index % B_WIDTH, b_stride - 1);
        __global const float4* first = b + (index / B_WIDTH * b_stride + col);
        fetched.b[i] = first[iteration * TILE_DEPTH * b_stride];
    }
    return fetched;
}

/// Stores what this work-item has fetched in the tiles. It transposes the part from A.
void store_tiles(__local Tiles* tiles, const Fetched* fetched) {
    const uint item = get_local_id(0);
#pragma unroll
    for (int i = 0; i < A_LOADS; ++i) {
        const uint index = item + i * ITEMS;
        const uint row = index / A_WIDTH;
        const uint depth = index % A_WIDTH * 4;
        __local float* column = (__local float*)tiles->a[depth] + row;
        const uint line = TILE_ROWS + 4;  // The floats from one depth to the next.
        column[0 * line] = fetched->a[i].x;
        column[1 * line] = fetched->a[i].y;
        column[2 * line] = fetched->a[i].z;
        column[3 * line] = fetched->a[i].w;
    }
#pragma unroll
    for (int i = 0; i < B_LOADS; ++i) {
        const uint index = item + i * ITEMS;
        tiles->b[index / B_WIDTH][index % B_WIDTH] = fetched->b[i];
    }
}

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

/// Adds the product of every factor from A and every factor from B to the patch. It goes down one
/// column and up the next. Each multiply-add then has a factor in common with the one before it,
/// which saves the GPU a register read.
void add_products(float sums[PATCH_ROWS][PATCH_COLS], const Factors* factors) {
#pragma unroll
    for (int col = 0; col < PATCH_COLS; ++col) {
#pragma unroll
        for (int i = 0; i < PATCH_ROWS; ++i) {
            const int row = col % 2 == 1 ? PATCH_ROWS - 1 - i : i;
            sums[row][col] += factors->a[row] * factors->b[col];
        }
    }
}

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

/// Rung 7: two pairs of tiles. The next pair travels from global memory while the group computes
/// with the current one, and each iteration needs only one barrier.
__kernel FIXED_GROUP void multiply(uint m, uint n, uint k, __global const float4* restrict a,
                                   __global const float4* restrict b, __global float* restrict c) {
    __local Tiles tiles[2];
    const Place place = place_of(get_local_id(0));
    const uint iterations = k / TILE_DEPTH;
    float sums[PATCH_ROWS][PATCH_COLS] = {{0.0f}};

    // [begin loop]
    Fetched fetched = fetch(m, n, k, a, b, 0);
    for (uint iteration = 0; iteration < iterations; ++iteration) {
        store_tiles(&tiles[iteration % 2], &fetched);
        // The last iteration fetches its own tiles again, which is cheaper than a branch.
        fetched = fetch(m, n, k, a, b, min(iteration + 1, iterations - 1));
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int depth = 0; depth < TILE_DEPTH; ++depth) {
            const Factors factors = read_factors(&tiles[iteration % 2], place, depth);
            add_products(sums, &factors);
        }
    }
    // [end loop]
    write_patch(m, n, c, sums, place);
}
