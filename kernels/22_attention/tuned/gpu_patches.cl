// Fused attention for GPUs. Both of its matrix products keep a patch in registers, as chapter 13's
// kernels do. The host defines PATCH_ROWS, and HEAD_SIZE, which is a multiple of 32.
//
// A group's 64 work-items lie 8 down and 8 across. The one at (row, col) has the queries row,
// row + 8, ... of the group's tile. For these it computes the scores of the keys col, col + 8, ...
// of each tile of keys, and the float4s col, col + 8, ... of the output.

#define ITEMS 64
#define QUERIES (8 * PATCH_ROWS)      // In a tile of queries.
#define KEYS 32                       // In a tile of keys, or of values.
#define WIDTH (HEAD_SIZE / 4)         // The float4s in one query, key or value.
#define PATCH_WIDTH (WIDTH / 8)       // The float4s in a row of a patch of the output.
#define LOADS (KEYS * WIDTH / ITEMS)  // The float4s of a tile that one work-item loads.

// A call would move the patch from the registers to memory.
#define INLINE static inline __attribute__((always_inline))

// [begin tiles]
/// What the 8 work-items that have the same query tell each other.
typedef struct {
    float4 powers[8];    // Those of the keys col, col + 8, col + 16 and col + 24 are at [col].
    float4 partials[2];  // A float from each: its largest score, or at the end its total.
} Exchange;

/// The spare float4 at the end of each query and key avoids bank conflicts.
typedef struct {
    float4 queries[QUERIES][WIDTH + 1];
    float4 keys[KEYS][WIDTH + 1];
    float4 values[KEYS][WIDTH];
    Exchange exchange[QUERIES];
} Tiles;
// [end tiles]

/// The float4s that one work-item carries from global to local memory.
typedef struct {
    float4 parts[LOADS];
} Fetched;

/// Loads this work-item's part of the tile that starts at the token `first`. Past the end of the
/// head it loads the head's last float4 again, and the causal mask hides those tokens.
Fetched fetch(__global const float4* head, uint first, uint tokens) {
    Fetched fetched;
#pragma unroll
    for (int i = 0; i < LOADS; ++i) {
        const uint index = first * WIDTH + (uint)get_local_id(0) + i * ITEMS;
        fetched.parts[i] = head[min(index, tokens * WIDTH - 1)];
    }
    return fetched;
}

/// Stores what this work-item has fetched in a tile whose rows are `stride` float4s apart.
void store_tile(__local float4* tile, uint stride, const Fetched* fetched) {
#pragma unroll
    for (int i = 0; i < LOADS; ++i) {
        const uint index = get_local_id(0) + i * ITEMS;
        tile[index / WIDTH * stride + index % WIDTH] = fetched->parts[i];
    }
}

/// `sum` plus the dot product, as exactly four multiply-adds.
float add_dot(float sum, float4 a, float4 b) {
    sum += a.x * b.x;
    sum += a.y * b.y;
    sum += a.z * b.z;
    return sum + a.w * b.w;
}

float largest_of(float4 four) {
    return fmax(fmax(four.x, four.y), fmax(four.z, four.w));
}

float sum_of(float4 four) {
    return (four.x + four.y) + (four.z + four.w);
}

/// The first product: adds the scores of this work-item's queries and keys to `scores`.
INLINE void add_scores(float4 scores[PATCH_ROWS], __local const Tiles* tiles, uint row, uint col) {
#pragma unroll 4
    for (int d = 0; d < WIDTH; ++d) {
        const float4 key_0 = tiles->keys[col][d];
        const float4 key_1 = tiles->keys[col + 8][d];
        const float4 key_2 = tiles->keys[col + 16][d];
        const float4 key_3 = tiles->keys[col + 24][d];
#pragma unroll
        for (int i = 0; i < PATCH_ROWS; ++i) {
            const float4 query = tiles->queries[row + 8 * i][d];
            scores[i].x = add_dot(scores[i].x, query, key_0);
            scores[i].y = add_dot(scores[i].y, query, key_1);
            scores[i].z = add_dot(scores[i].z, query, key_2);
            scores[i].w = add_dot(scores[i].w, query, key_3);
        }
    }
}

/// The second product: adds each value of the tile, times its power, to `sums`.
INLINE void add_values(float4 sums[PATCH_ROWS][PATCH_WIDTH], __local const Tiles* tiles, uint row,
                       uint col) {
#pragma unroll 2
    for (int j = 0; j < 8; ++j) {
        float4 powers[PATCH_ROWS];
#pragma unroll
        for (int i = 0; i < PATCH_ROWS; ++i) {
            powers[i] = tiles->exchange[row + 8 * i].powers[j];
        }
#pragma unroll
        for (int x = 0; x < PATCH_WIDTH; ++x) {
            const float4 value_0 = tiles->values[j][col + 8 * x];
            const float4 value_1 = tiles->values[j + 8][col + 8 * x];
            const float4 value_2 = tiles->values[j + 16][col + 8 * x];
            const float4 value_3 = tiles->values[j + 24][col + 8 * x];
#pragma unroll
            for (int i = 0; i < PATCH_ROWS; ++i) {
                sums[i][x] += powers[i].x * value_0;
                sums[i][x] += powers[i].y * value_1;
                sums[i][x] += powers[i].z * value_2;
                sums[i][x] += powers[i].w * value_3;
            }
        }
    }
}

/// One work-group computes the output for one tile of queries. The groups that have the most keys
/// come first in the range, so that the GPU does not end with one long group running alone.
__kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void attention_patches(
    __global const float4* restrict queries, __global const float4* restrict keys,
    __global const float4* restrict values, __global float4* restrict out, const uint tokens) {
    __local Tiles tiles;
    const uint query_tiles = (tokens + QUERIES - 1) / QUERIES;
    const uint heads = (uint)get_num_groups(0) / query_tiles;
    const uint group = get_group_id(0);
    const uint top = (query_tiles - 1 - group / heads) * QUERIES;  // The tile's first token.
    const uint head_start = group % heads * tokens * WIDTH;

    // Lanes l and l ^ 1 have the same row, and lanes l and l ^ 2 have the same column. A warp's
    // load of float4s then takes two passes through the banks, and not four.
    const uint item = get_local_id(0);
    const uint row = item / 32 * 4 + item / 2 % 4;
    const uint col = item % 32 / 8 * 2 + item % 2;

    Fetched fetched = fetch(keys + head_start, 0, tokens);
    // With the factor log2(e) in the queries, exp2 takes the place of the slower exp.
    const float scale = M_LOG2E_F * rsqrt((float)HEAD_SIZE);
#pragma unroll
    for (int i = 0; i < QUERIES * WIDTH / ITEMS; ++i) {
        const uint index = item + i * ITEMS;
        const uint from = head_start + min(top * WIDTH + index, tokens * WIDTH - 1);
        tiles.queries[index / WIDTH][index % WIDTH] = queries[from] * scale;
    }

    float4 sums[PATCH_ROWS][PATCH_WIDTH] = {{(float4)(0.0f)}};
    float totals[PATCH_ROWS] = {0.0f};  // Of this work-item's keys only.
    float largest[PATCH_ROWS];
#pragma unroll
    for (int i = 0; i < PATCH_ROWS; ++i) {
        largest[i] = -INFINITY;
    }

    const uint end = min(top + QUERIES, tokens);
    for (uint first = 0; first < end; first += KEYS) {
        store_tile((__local float4*)tiles.keys, WIDTH + 1, &fetched);
        fetched = fetch(values + head_start, first, tokens);  // Arrives during the first product.
        barrier(CLK_LOCAL_MEM_FENCE);

        float4 scores[PATCH_ROWS] = {(float4)(0.0f)};
        add_scores(scores, &tiles, row, col);
        if (first + KEYS > top) {  // Only the last tiles of keys need the causal mask.
            const uint4 others = first + col + (uint4)(0, 8, 16, 24);
#pragma unroll
            for (int i = 0; i < PATCH_ROWS; ++i) {
                scores[i] = select(scores[i], (float4)(-INFINITY), others > top + row + 8 * i);
            }
        }
#pragma unroll
        for (int i = 0; i < PATCH_ROWS; ++i) {
            ((__local float*)tiles.exchange[row + 8 * i].partials)[col] = largest_of(scores[i]);
        }
        store_tile((__local float4*)tiles.values, WIDTH, &fetched);
        fetched = fetch(keys + head_start, first + KEYS, tokens);  // Arrives during the second.
        barrier(CLK_LOCAL_MEM_FENCE);

        // [begin softmax]
#pragma unroll
        for (int i = 0; i < PATCH_ROWS; ++i) {
            __local Exchange* exchange = &tiles.exchange[row + 8 * i];
            const float in_tile = largest_of(fmax(exchange->partials[0], exchange->partials[1]));
            const float new_largest = fmax(largest[i], in_tile);
            const float correction = exp2(largest[i] - new_largest);
            const float4 powers = exp2(scores[i] - new_largest);
            exchange->powers[col] = powers;
            largest[i] = new_largest;
            totals[i] = totals[i] * correction + sum_of(powers);
#pragma unroll
            for (int x = 0; x < PATCH_WIDTH; ++x) {
                sums[i][x] *= correction;
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        add_values(sums, &tiles, row, col);
        // [end softmax]
    }

#pragma unroll
    for (int i = 0; i < PATCH_ROWS; ++i) {
        ((__local float*)tiles.exchange[row + 8 * i].partials)[col] = totals[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int i = 0; i < PATCH_ROWS; ++i) {
        __local const Exchange* exchange = &tiles.exchange[row + 8 * i];
        const float inverse = 1.0f / sum_of(exchange->partials[0] + exchange->partials[1]);
        const uint token = top + row + 8 * i;
        if (token < tokens) {
#pragma unroll
            for (int x = 0; x < PATCH_WIDTH; ++x) {
                out[head_start + token * WIDTH + col + 8 * x] = sums[i][x] * inverse;
            }
        }
    }
}
