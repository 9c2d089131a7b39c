// How the tuned kernels store their data. The host defines the model's sizes, and:
//   LANES   the floats in a vector
//   GROUP   the work-items in a group
//   BITS    16 or 8, for each weight

#define PASTE(name, number) name##number
#define SIZED(name, number) PASTE(name, number)
typedef SIZED(float, LANES) Vector;
typedef SIZED(int, LANES) Ints;
typedef SIZED(uint, LANES) Uints;
#define load_vector SIZED(vload, LANES)
#define store_vector SIZED(vstore, LANES)
#define load_halves SIZED(vload_half, LANES)
#define store_halves SIZED(vstore_half, LANES)

#define FIXED_GROUP __attribute__((reqd_work_group_size(GROUP, 1, 1)))
#define VECTORS (WIDTH / LANES)  // In a token's vector.
#define QUERY_WIDTH (HEADS * HEAD_SIZE)
#define SHARERS (HEADS / KEY_VALUE_HEADS)  // The heads that share their keys and values.

// [begin panel]
// A matrix is stored as panels of 2 * LANES rows. A panel is stored column after column, in blocks
// of 32 columns.

/// One number for each row of a panel.
typedef struct {
    Vector first;
    Vector second;
} Pair;

/// Each uint holds two bfloat16s: one for `first` in its lower half, and one for `second`.
Pair widen(Uints both) {
    const Pair pair = {SIZED(as_float, LANES)(both << 16),
                       SIZED(as_float, LANES)(both & 0xFFFF0000u)};
    return pair;
}
// [end panel]

// A weight is its element of column_of(), times its element of scales_of().
#if BITS == 16
typedef struct {
    Uints columns[32];
} Block;

Pair column_of(__global const Block* block, int col) {
    return widen(block->columns[col]);
}

Pair scales_of(__global const Block* block) {
    const Pair ones = {(Vector)(1.0f), (Vector)(1.0f)};
    return ones;
}
#else
typedef struct {
    Uints scales;
    SIZED(char, LANES) columns[32][2];
} Block;

Pair column_of(__global const Block* block, int col) {
    const Pair pair = {SIZED(convert_float, LANES)(block->columns[col][0]),
                       SIZED(convert_float, LANES)(block->columns[col][1])};
    return pair;
}

Pair scales_of(__global const Block* block) {
    return widen(block->scales);
}
#endif

/// 0, 1, 2 and so on.
Ints lane_numbers(void) {
    const int numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_vector(0, numbers);
}

float sum_of_lanes(Vector vector) {
#if LANES == 16
    const float4 four = (vector.lo + vector.hi).lo + (vector.lo + vector.hi).hi;
#elif LANES == 8
    const float4 four = vector.lo + vector.hi;
#else
    const float4 four = vector;
#endif
    return (four.x + four.z) + (four.y + four.w);
}

float largest_lane(Vector vector) {
#if LANES == 16
    const float4 four = max(max(vector.lo, vector.hi).lo, max(vector.lo, vector.hi).hi);
#elif LANES == 8
    const float4 four = max(vector.lo, vector.hi);
#else
    const float4 four = vector;
#endif
    return max(max(four.x, four.z), max(four.y, four.w));
}
