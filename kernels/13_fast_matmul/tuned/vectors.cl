// For rung 13: the vectors of rungs 9 and 10, and how to read and write them at the edge of a row.

// VECTOR_WIDTH is the floats in one register: 16 with AVX-512, 8 with AVX2, 4 with NEON.
#if VECTOR_WIDTH == 16
typedef float16 Vector;
#define load_vector vload16
#define store_vector vstore16
#elif VECTOR_WIDTH == 8
typedef float8 Vector;
#define load_vector vload8
#define store_vector vstore8
#else
typedef float4 Vector;
#define load_vector vload4
#define store_vector vstore4
#endif

#define VECTORS (PATCH_COLS / VECTOR_WIDTH)  // In one row of a patch.

/// Writes `vector` to `out`. If there is `room` for fewer floats than it has, writes only those.
void write_vector(__global float* out, Vector vector, uint room) {
    if (room >= VECTOR_WIDTH) {
        store_vector(vector, 0, out);
        return;
    }
    float values[VECTOR_WIDTH];
    store_vector(vector, 0, values);
    for (uint i = 0; i < room; ++i) {
        out[i] = values[i];
    }
}

/// The floats at `from`. If there is `room` for fewer than a vector, the others are zeros.
Vector read_vector(__global const float* from, int room) {
    if (room >= VECTOR_WIDTH) {
        return load_vector(0, from);
    }
    float values[VECTOR_WIDTH];
    for (int i = 0; i < VECTOR_WIDTH; ++i) {
        values[i] = i < room ? from[i] : 0.0f;
    }
    return load_vector(0, values);
}
