// Shared by rungs 9 and 10: the micro-kernel. One work-item has a whole CPU core to itself, and
// keeps a patch of C, PATCH_ROWS x PATCH_COLS, in that core's vector registers.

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

#define VECTORS (PATCH_COLS / VECTOR_WIDTH)

/// Writes as much of `vector` as there is room for: `room` floats.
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

/// Computes the patch of C whose corner is (top, left). `panel` points at the patch's columns in
/// the first row of B, and each further row is `stride` vectors on.
void multiply_patch(uint m, uint n, uint k, __global const float* a, __global const Vector* panel,
                    size_t stride, __global float* c, uint top, uint left) {
    // Below the edge of A, use its last row again. Those sums are never written.
    __global const float* a_rows[PATCH_ROWS];
#pragma unroll
    for (int row = 0; row < PATCH_ROWS; ++row) {
        a_rows[row] = a + min(top + row, m - 1) * k;
    }

    // [begin loop]
    Vector sums[PATCH_ROWS][VECTORS] = {{(Vector)(0.0f)}};
#pragma unroll 4
    for (size_t depth = 0; depth < k; ++depth) {
#pragma unroll
        for (int row = 0; row < PATCH_ROWS; ++row) {
#pragma unroll
            for (int v = 0; v < VECTORS; ++v) {
                sums[row][v] += a_rows[row][depth] * panel[depth * stride + v];
            }
        }
    }
    // [end loop]

#pragma unroll
    for (int i = 0; i < PATCH_ROWS * VECTORS; ++i) {
        const uint row = top + i / VECTORS;
        const uint col = left + i % VECTORS * VECTOR_WIDTH;
        if (row < m && col < n) {
            write_vector(c + row * n + col, sums[i / VECTORS][i % VECTORS], n - col);
        }
    }
}
