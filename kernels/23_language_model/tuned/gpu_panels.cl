// Needs: panels.cl
// What the kernels for GPUs share. LANES is 4, so a float8 has one number for each row of a panel.
//
// A layer's cache is laid out like a matrix. It has a panel for each panel of the key's and the
// value's matrices, and a column of 8 halves for each of `capacity` positions.

#define ITEM ((uint)get_local_id(0))
#define PANELS (WIDTH / 8)  // In a matrix whose product is a token's vector.
#define HEAD_PANELS (HEAD_SIZE / 8)
#define QUERY_PANELS (HEADS * HEAD_PANELS)
#define KEY_PANELS (KEY_VALUE_HEADS * HEAD_PANELS)
#define PROJECTED_PANELS (QUERY_PANELS + 2 * KEY_PANELS)

// A call would move arrays from the registers to memory.
#define INLINE static inline __attribute__((always_inline))

// A Column is one column of a panel as it is stored. Until weights_of() turns it into floats, a
// work-item does not have to wait for its load.
#if BITS == 16
typedef uint4 Column;

INLINE Column load_column(__global const Block* panel, uint col) {
    return ((__global const Column*)panel)[col];
}

INLINE float8 weights_of(Column column) {
    const Pair pair = widen(column);
    return (float8)(pair.first, pair.second);
}
#else
typedef struct {
    uint4 scales;
    uint2 bytes;
} Column;

INLINE Column load_column(__global const Block* panel, uint col) {
    __global const Block* block = panel + col / 32;
    const Column column = {block->scales, *(__global const uint2*)block->columns[col % 32]};
    return column;
}

INLINE float8 weights_of(Column column) {
    const Pair scales = widen(column.scales);
    return convert_float8(as_char8(column.bytes)) * (float8)(scales.first, scales.second);
}
#endif

// As one uint4, eight halves take one load or store.
INLINE float8 from_halves(uint4 halves) {
    return vloada_half8(0, (const half*)&halves);
}

INLINE uint4 to_halves(float8 floats) {
    uint4 halves;
    vstorea_half8(floats, 0, (half*)&halves);
    return halves;
}

/// RoPE for a panel of a query or a key. `turn` has the cosines and the sines.
INLINE float8 turned(float8 sum, float8 turn) {
    return (float8)(sum.lo * turn.lo - sum.hi * turn.hi, sum.lo * turn.hi + sum.hi * turn.lo);
}

// With the factor log2(e) in a query, exp2 takes the place of the slower exp.
#define QUERY_SCALE (M_LOG2E_F * rsqrt((float)HEAD_SIZE))

/// Writes a panel of a head to the places that its rows have in the head.
#define STORE_IN_HEAD(sum, panel, head) \
    ((head)[panel] = (sum).lo, (head)[(panel) + HEAD_PANELS] = (sum).hi)

/// A panel has four rows of the gate, and the same rows of the up matrix.
INLINE float4 swiglu(float8 sum) {
    return sum.lo / (1.0f + exp(-sum.lo)) * sum.hi;
}

/// A float8 for each work-item. One array of float8s would have bank conflicts.
typedef struct {
    float4 lows[GROUP];
    float4 highs[GROUP];
} Scratch;

/// A team is `team` neighbouring work-items, which is a power of two. Its first member gets the sum
/// of all the members' values. Every work-item of the group must call this.
INLINE float8 team_sum(float8 mine, uint team, __local Scratch* scratch) {
#pragma unroll
    for (uint left = team; left > 1; left /= 8) {
        const uint active = max(left / 8, 1U);
        if (ITEM % team < left) {
            scratch->lows[ITEM] = mine.lo;
            scratch->highs[ITEM] = mine.hi;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (ITEM % team < active) {
#pragma unroll
            for (uint other = active; other < left; other += active) {
                mine += (float8)(scratch->lows[ITEM + other], scratch->highs[ITEM + other]);
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // The next call may overwrite `scratch`.
    return mine;
}
