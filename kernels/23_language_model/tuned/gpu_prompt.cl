// Needs: gpu_panels.cl
// A prompt's matrix products on a GPU. A group multiplies 8 panels by a tile of 32 tokens, and the
// range is (sets of 8 panels, tiles). As in chapter 13, a work-item keeps a patch in registers: one
// panel times 4 tokens. That takes 64 work-items. The group has four such quarters, and each takes
// its own columns, so that a short prompt also gives the GPU enough work-items.

/// One Block of each panel, and the matching 32 elements of each token. The spare float4 at the end
/// of each row avoids bank conflicts.
typedef struct {
    float4 lows[8][33];
    float4 highs[8][33];
    float4 inputs[32][9];
    float squares[32][8];
} Tiles;

/// What one work-item gets: the product of one panel and one token.
typedef struct {
    float8 sum;
    uint panel;
    uint token;
} Product;

/// Multiplies `matrix` by `inputs`, after their RMS normalisation unless `norm` is null. A product
/// whose panel is past the last one must be ignored.
INLINE Product multiply_tile(__global const Block* matrix, uint cols, uint panels,
                             __global const float4* inputs, __global const float4* norm,
                             __local Tiles* tiles) {
    // Work-items i and i ^ 1 have the same panel, and i and i ^ 2 have the same tokens. A warp's
    // load of float4s then takes two passes through the banks, and not four.
    const uint quarter = ITEM / 64;
    const uint panel = ITEM % 64 / 32 * 4 + ITEM / 2 % 4;
    const uint token = ITEM % 32 / 8 * 2 + ITEM % 2;
    const uint first_panel = get_group_id(0) * 8;
    const uint first_token = get_group_id(1) * 32;

    matrix += min(first_panel + ITEM / 32, panels - 1) * (cols / 32);
    inputs += (first_token + ITEM / 8) * (cols / 4) + ITEM % 8;
    Column column = load_column(matrix, ITEM % 32);
    float4 input = inputs[0];
    float4 norm_weights = norm ? norm[ITEM % 8] : (float4)(1.0f);

    float8 sums[4] = {(float8)(0.0f)};
    float squares = 0.0f;
    for (uint start = 0; start < cols; start += 32) {
        const float8 weights = weights_of(column);
        tiles->lows[ITEM / 32][ITEM % 32] = weights.lo;
        tiles->highs[ITEM / 32][ITEM % 32] = weights.hi;
        tiles->inputs[ITEM / 8][ITEM % 8] = input * norm_weights;
        squares += dot(input, input);
        const uint next = min(start + 32, cols - 32);  // It arrives during the product.
        column = load_column(matrix, next + ITEM % 32);
        input = inputs[next / 4];
        norm_weights = norm ? norm[next / 4 + ITEM % 8] : (float4)(1.0f);
        barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
        for (uint step = 0; step < 2; ++step) {
            const uint four = 2 * quarter + step;
            float8 columns[4];
#pragma unroll
            for (uint c = 0; c < 4; ++c) {
                columns[c] =
                    (float8)(tiles->lows[panel][4 * four + c], tiles->highs[panel][4 * four + c]);
            }
#pragma unroll
            for (uint t = 0; t < 4; ++t) {
                const float4 elements = tiles->inputs[token + 8 * t][four];
                sums[t] += columns[0] * elements.x;
                sums[t] += columns[1] * elements.y;
                sums[t] += columns[2] * elements.z;
                sums[t] += columns[3] * elements.w;
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    tiles->squares[ITEM / 8][ITEM % 8] = squares;

    // Quarter t adds up what the four quarters have for their token t.
    Product product = {(float8)(0.0f), first_panel + panel, first_token + token + 8 * quarter};
#pragma unroll
    for (uint t = 0; t < 4; ++t) {
        tiles->lows[panel][8 * quarter + token] = sums[t].lo;
        tiles->highs[panel][8 * quarter + token] = sums[t].hi;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (quarter == t) {
#pragma unroll
            for (uint other = 0; other < 4; ++other) {
                product.sum += (float8)(tiles->lows[panel][8 * other + token],
                                        tiles->highs[panel][8 * other + token]);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (norm) {
        const float8 all = vload8(0, tiles->squares[token + 8 * quarter]);
        product.sum *= rsqrt(sum_of_lanes(all.lo + all.hi) / WIDTH + NORM_EPSILON);
    }
    return product;
}

/// The norm, the query, the key and the value, RoPE, and the cache.
__kernel FIXED_GROUP void project_tile(__global const float4* vectors, __global const float4* norm,
                                       __global const Block* matrix, __global const float8* turns,
                                       __global float8* queries, __global uint4* cache,
                                       uint capacity, uint first_position) {
    __local Tiles tiles;
    const Product p = multiply_tile(matrix, WIDTH, PROJECTED_PANELS, vectors, norm, &tiles);
    const uint position = first_position + p.token;
    const float8 turn = turns[position * HEAD_PANELS + p.panel % HEAD_PANELS];
    const float8 sum = p.panel < QUERY_PANELS + KEY_PANELS ? turned(p.sum, turn) : p.sum;
    if (p.panel < QUERY_PANELS) {
        queries[p.token * QUERY_PANELS + p.panel] = sum * QUERY_SCALE;
    } else if (p.panel < PROJECTED_PANELS) {
        cache[(p.panel - QUERY_PANELS) * capacity + position] = to_halves(sum);
    }
}

/// The norm, the gate, the up matrix and SwiGLU.
__kernel FIXED_GROUP void gate_tile(__global const float4* vectors, __global const float4* norm,
                                    __global const Block* gate_and_up, __global float4* inner) {
    __local Tiles tiles;
    const Product p = multiply_tile(gate_and_up, WIDTH, INNER_WIDTH / 4, vectors, norm, &tiles);
    inner[p.token * (INNER_WIDTH / 4) + p.panel] = swiglu(p.sum);
}

/// Adds a product to the tokens' vectors. It serves the output matrix and the down matrix.
__kernel FIXED_GROUP void add_tile(__global const float4* inputs, uint cols,
                                   __global const Block* matrix, __global float8* vectors) {
    __local Tiles tiles;
    const Product p = multiply_tile(matrix, cols, PANELS, inputs, 0, &tiles);
    if (p.panel < PANELS) {
        vectors[p.token * PANELS + p.panel] += p.sum;
    }
}
