// One work-item has a whole CPU core to itself, and keeps a patch of C, PATCH_ROWS x PATCH_COLS, in
// that core's vector registers. The host defines these sizes and VECTOR_WIDTH.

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

// [begin pack]
/// Copies B into panels of PATCH_COLS columns, one panel after the other. Zeros fill the last panel
/// where B ends. Each work-item moves `rows_each` rows of B.
__kernel void pack(uint n, uint k, uint rows_each, __global const float* b,
                   __global float* panels) {
    const uint first_row = get_global_id(0) * rows_each;
    const uint end_row = min(first_row + rows_each, k);
    for (uint left = 0; left < n; left += PATCH_COLS) {
        for (uint row = first_row; row < end_row; ++row) {
            __global const float* from = b + row * n + left;
            __global float* to = panels + left * k + row * PATCH_COLS;
            if (left + PATCH_COLS <= n) {
                for (int i = 0; i < VECTORS; ++i) {
                    store_vector(load_vector(i, from), i, to);
                }
            } else {
                for (uint i = 0; i < PATCH_COLS; ++i) {
                    to[i] = left + i < n ? from[i] : 0.0f;
                }
            }
        }
    }
}
// [end pack]

/// Rung 9's micro-kernel, for a packed panel. The patch's corner in C is (top, left).
void multiply_patch(uint m, uint n, uint k, __global const float* a, __global const Vector* panel,
                    __global float* c, uint top, uint left) {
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
                sums[row][v] += a_rows[row][depth] * panel[depth * VECTORS + v];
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

// [begin multiply]
/// Rung 10, for CPUs: rung 9 over packed panels. A work-item computes the patches of one tile, from
/// left to right. They need the same rows of A, which the first patch brings into the cache.
__kernel void multiply(uint m, uint n, uint k, __global const float* a,
                       __global const Vector* panels, __global float* c) {
    const uint top = get_global_id(0) * PATCH_ROWS;
    const uint first_col = get_global_id(1) * TILE_COLS;
    const uint end_col = min(first_col + TILE_COLS, n);
    for (uint left = first_col; left < end_col; left += PATCH_COLS) {
        multiply_patch(m, n, k, a, panels + left / VECTOR_WIDTH * k, c, top, left);
    }
}
// [end multiply]
