// Needs: vector_patch.cl

/// The floats at `from`, with zeros in place of those that there is no `room` for.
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

/// Copies `depths` rows of `cols` floats of B into panels, as rung 10's pack does for all of B.
/// It reads eight rows side by side, so that the waits for them overlap.
void pack_block(__global const float* b, uint n, uint depths, uint cols, __local Vector* panels) {
    for (uint first = 0; first < depths; first += 8) {
        const uint end = min(first + 8, depths);
        for (uint left = 0; left < cols; left += PATCH_COLS) {
            __local Vector* panel = panels + left / VECTOR_WIDTH * depths;
            for (uint depth = first; depth < end; ++depth) {
#pragma unroll
                for (int v = 0; v < VECTORS; ++v) {
                    const uint col = left + v * VECTOR_WIDTH;
                    panel[depth * VECTORS + v] = read_vector(b + depth * n + col, cols - col);
                }
            }
        }
    }
}

/// Adds `depths` products to a patch of C, of which `rows` x `cols` elements exist. The first block
/// along k replaces what C holds.
void add_to_patch(__global const float* a, uint k, __local const Vector* panel, size_t depths,
                  __global float* c, uint n, uint rows, uint cols, bool is_first) {
    __global const float* a_rows[PATCH_ROWS];
#pragma unroll
    for (uint row = 0; row < PATCH_ROWS; ++row) {
        a_rows[row] = a + min(row, rows - 1) * k;
    }
    Vector sums[PATCH_ROWS][VECTORS] = {{(Vector)(0.0f)}};
#pragma unroll 4
    for (size_t depth = 0; depth < depths; ++depth) {
#pragma unroll
        for (int row = 0; row < PATCH_ROWS; ++row) {
#pragma unroll
            for (int v = 0; v < VECTORS; ++v) {
                sums[row][v] += a_rows[row][depth] * panel[depth * VECTORS + v];
            }
        }
    }
#pragma unroll
    for (uint i = 0; i < PATCH_ROWS * VECTORS; ++i) {
        const uint col = i % VECTORS * VECTOR_WIDTH;
        if (i / VECTORS < rows && col < cols) {
            __global float* out = c + i / VECTORS * n + col;
            const Vector before = is_first ? (Vector)(0.0f) : read_vector(out, cols - col);
            write_vector(out, before + sums[i / VECTORS][i % VECTORS], cols - col);
        }
    }
}

// [begin block]
/// Computes a block of C from its rows of A and its columns of B. It packs `depths_each` rows of B
/// at a time, and uses them up while they are in the cache.
void multiply_block(__global const float* a, __global const float* b, __global float* c, uint n,
                    uint k, uint rows, uint cols, uint depths_each, __local Vector* panels) {
    for (uint start = 0; start < k; start += depths_each) {
        const uint depths = min(depths_each, k - start);
        pack_block(b + start * n, n, depths, cols, panels);
        for (uint top = 0; top < rows; top += PATCH_ROWS) {
            for (uint left = 0; left < cols; left += PATCH_COLS) {
                add_to_patch(a + top * k + start, k, panels + left / VECTOR_WIDTH * depths, depths,
                             c + top * n + left, n, rows - top, cols - left, start == 0);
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
                       __local Vector* panels) {
    const uint across = (n + cols_each - 1) / cols_each;
    const uint blocks = (m + rows_each - 1) / rows_each * across;
    uint block = atomic_inc(next);
    for (; block < blocks; block = atomic_inc(next)) {
        const uint top = block / across * rows_each;
        const uint left = block % across * cols_each;
        multiply_block(a + top * k, b + left, c + top * n + left, n, k, min(rows_each, m - top),
                       min(cols_each, n - left), depths_each, panels);
    }
    if (block == blocks + get_global_size(0) - 1) {  // Each item draws one number too many.
        atomic_xchg(next, 0);
    }
}
// [end multiply]
