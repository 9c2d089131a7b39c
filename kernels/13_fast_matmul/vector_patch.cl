// Shared by rungs 9 and 10: the micro-kernel. One work-item has a whole CPU core to itself, and
// keeps a patch of C, PATCH_ROWS x PATCH_COLS, in that core's vector registers.

// A float16 is one register with AVX-512, two with AVX2 and four with NEON.
#define VECTORS (PATCH_COLS / 16)

/// Writes the first `count` floats of `*vector`, or all 16. It goes by halves because, without
/// AVX-512, some compilers warn about each call that takes a float16.
void write_vector(__global float* out, const float16* vector, uint count) {
    if (count >= 16) {
        vstore8(vector->lo, 0, out);
        vstore8(vector->hi, 1, out);
        return;
    }
    float values[16];
    vstore8(vector->lo, 0, values);
    vstore8(vector->hi, 1, values);
    for (uint i = 0; i < count; ++i) {
        out[i] = values[i];
    }
}

/// Computes the patch of C whose corner is (top, left). `panel` points at the patch's columns in
/// the first row of B, and each further row is `stride` vectors on.
void multiply_patch(uint m, uint n, uint k, __global const float* a, __global const float16* panel,
                    size_t stride, __global float* c, uint top, uint left) {
    // Below the edge of A, use its last row again. Those sums are never written.
    __global const float* a_rows[PATCH_ROWS];
#pragma unroll
    for (int row = 0; row < PATCH_ROWS; ++row) {
        a_rows[row] = a + min(top + row, m - 1) * k;
    }

    // [begin loop]
    float16 sums[PATCH_ROWS][VECTORS] = {{(float16)(0.0f)}};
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
        const uint col = left + i % VECTORS * 16;
        const float16 sum = sums[i / VECTORS][i % VECTORS];
        if (row < m && col < n) {
            write_vector(c + row * n + col, &sum, n - col);
        }
    }
}
