// One work-item has a whole CPU core to itself, and keeps a patch of C, PATCH_ROWS x PATCH_COLS, in
// that core's vector registers. The host defines these sizes and VECTOR_WIDTH.

// VECTOR_WIDTH is the floats in one register: 16 with AVX-512, 8 with AVX2, 4 with NEON.
#if VECTOR_WIDTH == 16
typedef float16 Vector;
#define store_vector vstore16
#elif VECTOR_WIDTH == 8
typedef float8 Vector;
#define store_vector vstore8
#else
typedef float4 Vector;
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

// [begin multiply]
/// Rung 9, for CPUs: each work-item computes one patch in vector registers, with no local memory
/// and no barrier. The host pads the rows of B to a multiple of PATCH_COLS.
__kernel void multiply(uint m, uint n, uint k, __global const float* a, __global const Vector* b,
                       __global float* c) {
    const uint top = get_global_id(0) * PATCH_ROWS;
    const uint left = get_global_id(1) * PATCH_COLS;
    __global const Vector* panel = b + left / VECTOR_WIDTH;             // The patch's columns of B.
    const size_t stride = (n + PATCH_COLS - 1) / PATCH_COLS * VECTORS;  // Vectors in a row of B.

    // Below the edge of A, use its last row again. Those sums are never written.
    __global const float* a_rows[PATCH_ROWS];
#pragma unroll
    for (int row = 0; row < PATCH_ROWS; ++row) {
        a_rows[row] = a + min(top + row, m - 1) * k;
    }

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

#pragma unroll
    for (int i = 0; i < PATCH_ROWS * VECTORS; ++i) {
        const uint row = top + i / VECTORS;
        const uint col = left + i % VECTORS * VECTOR_WIDTH;
        if (row < m && col < n) {
            write_vector(c + row * n + col, sums[i / VECTORS][i % VECTORS], n - col);
        }
    }
}
// [end multiply]
