// Fused attention for CPUs. One work-item has a whole core to itself, and each component of a
// vector belongs to a different query. The host defines HEAD_SIZE, VECTOR_WIDTH, and VECTORS, which
// is the number of vectors that a tile of queries fills.

// VECTOR_WIDTH is the floats in one register: 16 with AVX-512, 8 with AVX2, 4 with NEON.
#if VECTOR_WIDTH == 16
typedef float16 Vector;
#define as_bits as_uint16
#define as_vector as_float16
#define COMPONENTS (Vector)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#elif VECTOR_WIDTH == 8
typedef float8 Vector;
#define as_bits as_uint8
#define as_vector as_float8
#define COMPONENTS (Vector)(0, 1, 2, 3, 4, 5, 6, 7)
#else
typedef float4 Vector;
#define as_bits as_uint4
#define as_vector as_float4
#define COMPONENTS (Vector)(0, 1, 2, 3)
#endif

#define QUERIES (VECTORS * VECTOR_WIDTH)  // In a tile of queries.
#define KEYS 64                           // In a tile of keys, or of values.
#define PATCH 4                           // The rows of a patch, which stays in registers.
#define PADDED_SIZE ((HEAD_SIZE + PATCH - 1) / PATCH * PATCH)

// A call would move the patch from the registers to memory.
#define INLINE static inline __attribute__((always_inline))

/// One float for each query of a tile.
typedef union {
    Vector vectors[VECTORS];
    float floats[QUERIES];
} Row;

/// 2 to the power of `x`, for x <= 0, within 3 parts in 10 million. It is quicker than the driver's
/// exp2, because it need not be right for large `x`, and returns 0 where the result is tiny.
INLINE Vector power_of_two(Vector x) {
    // Floats of this size have no fraction, so the addition rounds x to a whole number. That number
    // is then in the low bits of `shifted`.
    const Vector shifted = x + 0x1.8p23f;
    const Vector fraction = x - (shifted - 0x1.8p23f);
    Vector power =
        (Vector)(0.0013264746f);  // A polynomial that is close to 2^fraction from -0.5 to 0.5.
    power = power * fraction + 0.00967152f;
    power = power * fraction + 0.05550734f;
    power = power * fraction + 0.24022242f;
    power = power * fraction + 0.693147f;
    power = power * fraction + 1.0f;
    // Adding the whole number to the bits of the exponent multiplies by that power of two.
    return x < -100.0f ? (Vector)(0.0f) : as_vector(as_bits(power) + (as_bits(shifted) << 23));
}

// [begin product]
/// The inner loop of both products. For each i below `count`, it adds `rows[i]` times the float
/// `factors[p][i * stride]` to row p of the patch.
INLINE void add_products(Vector patch[PATCH][VECTORS], const Row* rows, size_t count,
                         __global const float* factors[PATCH], size_t stride) {
#pragma unroll 2
    for (size_t i = 0; i < count; ++i) {
#pragma unroll
        for (int p = 0; p < PATCH; ++p) {
#pragma unroll
            for (int v = 0; v < VECTORS; ++v) {
                patch[p][v] += factors[p][i * stride] * rows[i].vectors[v];
            }
        }
    }
}
// [end product]

/// Computes the scores of `count` keys, and raises `largest` to them. The first key's token comes
/// `ahead` places after the first query's token, so `ahead` is negative for an earlier key.
INLINE void find_scores(Row* scores, Row* largest, const Row* queries, __global const float* keys,
                        int count, int ahead) {
    for (int j = 0; j < count; j += PATCH) {
        __global const float* factors[PATCH];
#pragma unroll
        for (int p = 0; p < PATCH; ++p) {
            factors[p] = keys + (j + p < count ? j + p : j) * HEAD_SIZE;
        }
        Vector patch[PATCH][VECTORS] = {{(Vector)(0.0f)}};
        add_products(patch, queries, HEAD_SIZE, factors, 1);
#pragma unroll
        for (int p = 0; p < PATCH; ++p) {
#pragma unroll
            for (int v = 0; v < VECTORS; ++v) {
                const float first_allowed = ahead + j + p - v * VECTOR_WIDTH;  // The causal mask.
                const Vector score = COMPONENTS < first_allowed ? (Vector)(-INFINITY) : patch[p][v];
                scores[j + p].vectors[v] = score;
                largest->vectors[v] = score > largest->vectors[v] ? score : largest->vectors[v];
            }
        }
    }
}

/// Multiplies `sums` by `correction`, and adds `count` values, each times its power.
INLINE void add_values(Row* sums, const Row* correction, const Row* powers,
                       __global const float* values, int count) {
    for (int d = 0; d < HEAD_SIZE; d += PATCH) {
        __global const float* factors[PATCH];
        Vector patch[PATCH][VECTORS];
#pragma unroll
        for (int p = 0; p < PATCH; ++p) {
            factors[p] = values + (d + p < HEAD_SIZE ? d + p : d);
#pragma unroll
            for (int v = 0; v < VECTORS; ++v) {
                patch[p][v] = sums[d + p].vectors[v] * correction->vectors[v];
            }
        }
        add_products(patch, powers, count, factors, HEAD_SIZE);
#pragma unroll
        for (int p = 0; p < PATCH; ++p) {
#pragma unroll
            for (int v = 0; v < VECTORS; ++v) {
                sums[d + p].vectors[v] = patch[p][v];
            }
        }
    }
}

/// Computes the output for the tile of queries that starts at the token `top` of one head.
INLINE void attend(__global const float* queries, __global const float* keys,
                   __global const float* values, __global float* out, uint tokens, uint top) {
    const uint end = min(top + QUERIES, tokens);
    // With the factor log2(e) in the queries, powers of 2 take the place of exp.
    const float scale = M_LOG2E_F * rsqrt((float)HEAD_SIZE);
    Row transposed[HEAD_SIZE];
    for (uint i = 0; i < QUERIES; ++i) {
        __global const float* query = queries + (top + i < end ? top + i : top) * HEAD_SIZE;
        for (int d = 0; d < HEAD_SIZE; ++d) {
            transposed[d].floats[i] = query[d] * scale;
        }
    }

    Row sums[PADDED_SIZE] = {{{(Vector)(0.0f)}}};
    Row total = {{(Vector)(0.0f)}};
    Row largest;
    for (int v = 0; v < VECTORS; ++v) {
        largest.vectors[v] = (Vector)(-INFINITY);
    }

    for (uint first = 0; first < end; first += KEYS) {
        const int count = min(end - first, (uint)KEYS);
        const Row old_largest = largest;
        Row scores[KEYS];
        find_scores(scores, &largest, transposed, keys + first * HEAD_SIZE, count,
                    (int)first - (int)top);

        Row correction;
        for (int v = 0; v < VECTORS; ++v) {
            correction.vectors[v] = power_of_two(old_largest.vectors[v] - largest.vectors[v]);
            total.vectors[v] *= correction.vectors[v];
        }
        for (int j = 0; j < count; ++j) {
#pragma unroll
            for (int v = 0; v < VECTORS; ++v) {
                scores[j].vectors[v] = power_of_two(scores[j].vectors[v] - largest.vectors[v]);
                total.vectors[v] += scores[j].vectors[v];
            }
        }
        add_values(sums, &correction, scores, values + first * HEAD_SIZE, count);
    }

    for (uint i = 0; top + i < end; ++i) {
        const float inverse = 1.0f / total.floats[i];
        __global float* result = out + (top + i) * HEAD_SIZE;
        for (int d = 0; d < HEAD_SIZE; ++d) {
            result[d] = sums[d].floats[i] * inverse;
        }
    }
}

/// A late tile of queries has more keys than an early one. So each work-item takes one tile from
/// each end of a head, and all have about the same work. Dimension 1 of the range is the head.
__kernel void attention_vectors(__global const float* restrict queries,
                                __global const float* restrict keys,
                                __global const float* restrict values, __global float* restrict out,
                                const uint tokens) {
    const size_t start = get_global_id(1) * tokens * HEAD_SIZE;
    const uint early = get_global_id(0);
    const uint late = (tokens - 1) / QUERIES - early;
    const int tiles = early == late ? 1 : 2;
    for (int i = 0; i < tiles; ++i) {
        const uint top = (i == 0 ? early : late) * QUERIES;
        attend(queries + start, keys + start, values + start, out + start, tokens, top);
    }
}
