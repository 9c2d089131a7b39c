// Needs: vectors.cl, packing.cl

// TRANSPOSE_A is 1 if A is stored as k x m, and TRANSPOSE_B is 1 if B is stored as n x k.
// The micro-kernel reads a transposed A from a packed strip, and any other A where it is.
#if TRANSPOSE_A
#define A_SPACE __local
#define A_DEPTH_STRIDE STRIP_ROWS
#else
#define A_SPACE __global
#define A_DEPTH_STRIDE 1
#endif

/// Sets a patch of C to alpha times its products at `depths` depths, plus beta times what it holds.
/// Only `rows` x `cols` of its elements exist. With a beta of 0, C is not read.
void add_to_patch(A_SPACE const float* a, uint a_row_stride, __local const Vector* panel,
                  size_t depths, __global float* c, uint n, uint rows, uint cols, float alpha,
                  float beta) {
    A_SPACE const float* a_rows[PATCH_ROWS];
#pragma unroll
    for (uint row = 0; row < PATCH_ROWS; ++row) {
        a_rows[row] = a + min(row, rows - 1) * a_row_stride;
    }
    Vector sums[PATCH_ROWS][VECTORS] = {{(Vector)(0.0f)}};
#pragma unroll 4
    for (size_t depth = 0; depth < depths; ++depth) {
#pragma unroll
        for (int row = 0; row < PATCH_ROWS; ++row) {
#pragma unroll
            for (int v = 0; v < VECTORS; ++v) {
                sums[row][v] += a_rows[row][depth * A_DEPTH_STRIDE] * panel[depth * VECTORS + v];
            }
        }
    }
#pragma unroll
    for (uint i = 0; i < PATCH_ROWS * VECTORS; ++i) {
        const uint col = i % VECTORS * VECTOR_WIDTH;
        if (i / VECTORS < rows && col < cols) {
            __global float* out = c + i / VECTORS * n + col;
            const Vector before =
                beta == 0.0f ? (Vector)(0.0f) : beta * read_vector(out, cols - col);
            write_vector(out, before + alpha * sums[i / VECTORS][i % VECTORS], cols - col);
        }
    }
}

// [begin block]
/// Computes a block of C from its rows of A and its columns of B. It packs `depths_each` rows of B
/// at a time, and finishes with them while they are in the cache.
void multiply_block(uint m, uint n, uint k, __global const float* a, __global const float* b,
                    __global float* c, uint rows, uint cols, uint depths_each,
                    __local Vector* panels, __local Vector* strip, float alpha, float beta) {
    for (uint start = 0; start < k; start += depths_each) {
        const uint depths = min(depths_each, k - start);
        if (TRANSPOSE_B) {
            pack_transposed_block(b + start, k, depths, cols, (__local float*)panels);
        } else {
            pack_block(b + start * n, n, depths, cols, panels);
        }
        for (uint top = 0; top < rows; top += PATCH_ROWS) {
#if TRANSPOSE_A
            if (top % STRIP_ROWS == 0) {
                pack_strip(a + start * m + top, m, depths, rows - top, strip);
            }
            __local const float* a_patch = (__local float*)strip + top % STRIP_ROWS;
#else
            __global const float* a_patch = a + top * k + start;
#endif
            for (uint left = 0; left < cols; left += PATCH_COLS) {
                add_to_patch(a_patch, TRANSPOSE_A ? 1 : k, panels + left / VECTOR_WIDTH * depths,
                             depths, c + top * n + left, n, rows - top, cols - left, alpha,
                             start == 0 ? beta : 1.0f);
            }
        }
    }
}
// [end block]

// [begin multiply]
/// Rung 13, for CPUs: each work-item takes the next block of C until there is none. `*next` must be
/// zero, and is zero again afterwards.
__kernel void multiply(uint m, uint n, uint k, __global const float* restrict a,
                       __global const float* restrict b, __global float* restrict c, uint rows_each,
                       uint cols_each, uint depths_each, __global uint* next,
                       __local Vector* panels, float alpha, float beta) {
    __local Vector* strip = panels + cols_each / VECTOR_WIDTH * depths_each;
    const uint across = (n + cols_each - 1) / cols_each;
    const uint blocks = (m + rows_each - 1) / rows_each * across;
    uint block = atomic_inc(next);
    for (; block < blocks; block = atomic_inc(next)) {
        const uint top = block / across * rows_each;
        const uint left = block % across * cols_each;
        multiply_block(m, n, k, a + top * (TRANSPOSE_A ? 1 : k), b + left * (TRANSPOSE_B ? k : 1),
                       c + top * n + left, min(rows_each, m - top), min(cols_each, n - left),
                       depths_each, panels, strip, alpha, beta);
    }
    // Each work-item takes exactly one ticket that is too large. This is the last of those.
    if (block == blocks + get_global_size(0) - 1) {
        atomic_xchg(next, 0);
    }
}
// [end multiply]
