// Fused attention for GPUs. Both of its matrix products keep a patch in registers, as chapter 13's
// kernels do. The host defines PATCH_ROWS, and HEAD_SIZE, which is a multiple of 32.
//
// A group's 64 work-items lie 8 down and 8 across. The one at (row, col) has the queries row,
// row + 8, ... of the group's tile. For these it computes the scores of the keys col, col + 8, ...
// of each tile of keys, and the float4s col, col + 8, ... of the output.

#define ITEMS 64
#define QUERIES (8 * PATCH_ROWS)  // In a tile of queries.
#define KEYS 32                   // In a tile of keys, or of values.
#define WIDTH (HEAD_SIZE / 4)     // The float4s in one query, key or value.
#define PATCH_WIDTH (WIDTH / 8)   // The float4s in a row of a patch of the output.

// A call would move the patch from the registers to memory.
#define INLINE static inline __attribute__((always_inline))

/// What the 8 work-items that have the same query tell each other.
typedef struct {
    float4 powers[8];    // Those of the keys col, col + 8, col + 16 and col + 24 are at [col].
    float4 partials[2];  // A float from each: its largest score, or at the end its total.
} Exchange;

/// A float4 of `keys[col]` holds one float of each of those four keys: the float 4 * d + c is at
/// [c * WIDTH + d]. The spare float4 at the end of a row avoids bank conflicts.
typedef struct {
    float4 queries[QUERIES][WIDTH + 1];
    float4 keys[8][HEAD_SIZE + 1];
    float4 values[KEYS][WIDTH];
    Exchange exchange[QUERIES];
} Tiles;

/// What one work-item carries from global to local memory. Each part is the same float4 of four
/// tokens that are 8 apart.
typedef struct {
    float4 parts[PATCH_WIDTH][4];
} Fetched;

/// Loads this work-item's parts of the tile that starts at the token `first`. Past the end of the
/// head it loads the head's last float4 again, and the causal mask hides those tokens.
INLINE Fetched fetch(__global const float4* head, uint first, uint tokens) {
    Fetched fetched;
#pragma unroll
    for (int i = 0; i < PATCH_WIDTH; ++i) {
#pragma unroll
        for (int k = 0; k < 4; ++k) {
            const uint index = (first + 8 * k) * WIDTH + (uint)get_local_id(0) + i * ITEMS;
            fetched.parts[i][k] = head[min(index, tokens * WIDTH - 1)];
        }
    }
    return fetched;
}

/// Transposes each part, so that the first product can work on four keys at once.
INLINE void store_keys(__local Tiles* tiles, const Fetched* fetched) {
#pragma unroll
    for (int i = 0; i < PATCH_WIDTH; ++i) {
        const uint index = get_local_id(0) + i * ITEMS;
        const float4* part = fetched->parts[i];
        __local float4* to = &tiles->keys[index / WIDTH][index % WIDTH];
        to[0 * WIDTH] = (float4)(part[0].x, part[1].x, part[2].x, part[3].x);
        to[1 * WIDTH] = (float4)(part[0].y, part[1].y, part[2].y, part[3].y);
        to[2 * WIDTH] = (float4)(part[0].z, part[1].z, part[2].z, part[3].z);
        to[3 * WIDTH] = (float4)(part[0].w, part[1].w, part[2].w, part[3].w);
    }
}

INLINE void store_values(__local Tiles* tiles, const Fetched* fetched) {
#pragma unroll
    for (int i = 0; i < PATCH_WIDTH; ++i) {
        const uint index = get_local_id(0) + i * ITEMS;
#pragma unroll
        for (int k = 0; k < 4; ++k) {
            tiles->values[index / WIDTH + 8 * k][index % WIDTH] = fetched->parts[i][k];
        }
    }
}

float largest_of(float4 four) {
    return fmax(fmax(four.x, four.y), fmax(four.z, four.w));
}

float sum_of(float4 four) {
    return (four.x + four.y) + (four.z + four.w);
}

// [begin product]
/// The first product: adds the scores of this work-item's queries and keys to `scores`.
INLINE void add_scores(float4 scores[PATCH_ROWS], __local const Tiles* tiles, uint row, uint col) {
#pragma unroll 4
    for (int d = 0; d < WIDTH; ++d) {
        const float4 keys_x = tiles->keys[col][0 * WIDTH + d];
        const float4 keys_y = tiles->keys[col][1 * WIDTH + d];
        const float4 keys_z = tiles->keys[col][2 * WIDTH + d];
        const float4 keys_w = tiles->keys[col][3 * WIDTH + d];
#pragma unroll
        for (int i = 0; i < PATCH_ROWS; ++i) {
            const float4 query = tiles->queries[row + 8 * i][d];
            scores[i] += query.x * keys_x;
            scores[i] += query.y * keys_y;
            scores[i] += query.z * keys_z;
            scores[i] += query.w * keys_w;
        }
    }
}
// [end product]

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
        store_keys(&tiles, &fetched);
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
        store_values(&tiles, &fetched);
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
